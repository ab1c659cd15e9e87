"""The instructor's commands: ``infocrit list``, ``assign`` and ``grade``."""

import argparse
import io
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path

from infocrit.coursework import bank
from infocrit.coursework.authoring import Exercise
from infocrit.coursework.classroom.drawing import OWN_MODULE, own_exercises
from infocrit.coursework.classroom.grade import grade


def _points(text: str) -> tuple[str, float]:
    if not (match := re.fullmatch(r"(\S+)=(\d{1,6}([.,]\d+)?)", text)):
        raise argparse.ArgumentTypeError(f"write points as 2.1=3, not {text!r}")
    return match[1], float(match[2].replace(",", "."))


def _parser() -> argparse.ArgumentParser:
    own = argparse.ArgumentParser(add_help=False)
    own.add_argument(
        "--questions",
        action="append",
        type=Path,
        default=[],
        metavar="FILE.py",
        help="a file of your own questions",
    )
    scored = argparse.ArgumentParser(add_help=False, parents=[own])
    scored.add_argument(
        "--points",
        action="extend",
        nargs="+",
        type=_points,
        default=[],
        metavar="2.1=3",
        help="points for a question or a part (default: 1 a part)",
    )
    parser = argparse.ArgumentParser(
        prog="infocrit", description="Assign the book's exercises, and mark them."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    add = commands.add_parser("list", parents=[own], help="list questions").add_argument
    add("chapters", nargs="*", type=int, help="chapter numbers (default: all)")

    add = commands.add_parser(
        "assign", parents=[scored], help="write one notebook for each student"
    ).add_argument
    add("numbers", nargs="+", help="questions, such as 2.1 14.1")
    add("--roster", type=Path, required=True, help="CSV or xlsx, with id and name")
    add("--out", type=Path, required=True, help="the assignment's folder")
    add("--title", help="the heading, and the gradebook's column on Canvas")
    add("--seed", help="any private text (default: random)")
    add("--id-column", help="the roster's column that identifies students")
    add("--install", help="what students outside Binder should give to pip install")

    add = commands.add_parser(
        "grade", parents=[scored], help="mark the notebooks handed in"
    ).add_argument
    add("folder", type=Path, help="the assignment's folder")
    add("submissions", nargs="+", type=Path, help="zips, folders or notebooks")
    add("--mend", action="store_true", help="first work out the keys afresh")
    add("--forget", action="store_true", help="go on without work marked last time")
    return parser


def _listing(chapters: Sequence[int], files: Sequence[Path]) -> Iterator[str]:
    if unknown := sorted(set(chapters) - set(bank.chapters())):
        raise ValueError(f"Chapter {unknown[0]} has no questions.")
    found: dict[str, Exercise] = {}
    for chapter in chapters or bank.chapters():
        found |= bank.exercises(chapter)
    yield f"{'number':8}{'level':8}{'variants':10}{'parts':7}{'by hand':9}title"
    for exercise in (found | own_exercises(files)).values():
        parts = exercise().parts.values()
        by_hand = sum(not part.right_answers() for part in parts)
        yield (
            f"{exercise.number:8}{exercise.difficulty:8}"
            f"{'yes' if exercise.draw else 'no':10}{len(parts):<7}{by_hand:<9}"
            f"{exercise.title}"
        )


def _run(args: argparse.Namespace) -> Iterator[str]:
    if args.command == "list":
        return _listing(args.chapters, args.questions)
    if args.command == "assign":
        # Beside JupyterLab, nbformat takes longer to import than a class takes to mark.
        from infocrit.coursework.classroom.assign import assign

        return assign(
            args.numbers,
            args.roster,
            args.out,
            seed=args.seed,
            title=args.title,
            install=args.install,
            id_column=args.id_column,
            points=dict(args.points),
            question_files=args.questions,
        )
    return grade(
        args.folder,
        args.submissions,
        mend=args.mend,
        forget=args.forget,
        points=dict(args.points),
        question_files=args.questions,
    )


def _explanation(error: Exception) -> str | None:
    """What the instructor can mend, or None for a fault of this package."""
    what = f"{type(error).__name__}: {error}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__") == OWN_MODULE:
            return f"{frame.f_code.co_filename}, line {line}: {what}"
    if isinstance(error, SyntaxError):
        return what
    if isinstance(error, PermissionError):
        return f"{error}\nIf the file is open elsewhere, close it and retry."
    return str(error) if isinstance(error, OSError | ValueError) else None


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        report = list(_run(args))
    except KeyboardInterrupt:
        print("infocrit: Interrupted. Repeat the command to finish.", file=sys.stderr)
        return 130
    except Exception as error:
        if (message := _explanation(error)) is None:
            raise
        print(f"infocrit: {message}", file=sys.stderr)
        return 1
    print("\n".join(report))
    return 0
