"""The instructor's own marks. Rows are only ever added to her file, never changed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from openpyxl import load_workbook

from infocrit.coursework.classroom.assignment import Assignment
from infocrit.coursework.classroom.files import append_rows, new_workbook, xlsx_bytes
from infocrit.coursework.classroom.marking import Mark, Result
from infocrit.tables import read_table

WORKBOOK, CSV = "marks.xlsx", "marks.csv"
# An item reads "2.10 for 007", because a spreadsheet would turn either half, on its
# own, into a number.
COLUMNS = ("item", "name", "reason", "answer", "out of", "mark", "comment", "version")
SHOWN_ROUNDED = 0.005  # A third of a point is shown as 0.33.

Row = dict[str, str]


def _items(
    assignment: Assignment, results: dict[str, Result]
) -> Iterator[tuple[str, tuple[str, Mark | None, str]]]:
    """Each item with its student, its mark if it has one, and its label."""
    for label in assignment.worth:
        for student, result in results.items():
            mark = result.whole if label == "total" else result.marks.get(label)
            yield f"{label} for {student}", (student, mark, label)


def read_rows(path: Path) -> list[Row]:
    """The rows of a marks file, with its headings in lower case."""
    table = read_table(path, text=True, sheet=0).rename(columns=str.lower)
    if not {"item", "mark"} <= set(table.columns):
        raise ValueError(f"{path} needs the columns 'item' and 'mark'.")
    blank = dict.fromkeys(COLUMNS, "")
    return [blank | dict(zip(table.columns, row, strict=True)) for row in table.values]


def _number(row: Row, column: str, most: float, path: Path) -> float:
    with suppress(ValueError):
        number = float(row[column].replace(",", "."))
        if 0 <= number <= most + SHOWN_ROUNDED:
            return min(number, most)
    raise ValueError(
        f"{path}: the {column!r} for {row['item']!r} is {row[column]!r}, "
        f"but must be a number from 0 to {most:g}."
    )


def _share(row: Row, before: float, now: float, path: Path) -> float:
    """The share of its item's points that a mark gives.

    The item was worth ``before`` when the run began, and is worth ``now``.
    """
    scale = _number(row, "out of", 1e9, path) if row["out of"] else before
    if is_current := abs(scale - now) <= SHOWN_ROUNDED:
        scale = now
    points = _number(row, "mark", scale, path)
    if points and not is_current:
        if row["item"].startswith("total "):  # Which parts earned it is not known.
            raise ValueError(
                f"{path}: the {row['item']} is out of {scale:g}, but the assignment "
                f"would be out of {now:g}. Enter the total afresh, with {now:g} under "
                "'out of', and repeat the command."
            )
        if not row["out of"]:  # The next run would misread it.
            raise ValueError(
                f"{path}: the points for {row['item']} would change. Say what its "
                f"mark is 'out of', such as {before:g}, and repeat the command."
            )
    return points and points / scale


def apply_hand_marks(
    folder: Path,
    assignment: Assignment,
    results: dict[str, Result],
    worth_before: dict[str, float],
) -> None:
    """Let each hand mark override the checker, if its answer has not changed."""
    items, worth = dict(_items(assignment, results)), assignment.worth
    paths = [folder / name for name in (WORKBOOK, CSV) if (folder / name).exists()]
    for path, row in [(each, row) for each in paths for row in read_rows(each)]:
        if not (row["mark"] or row["comment"]):
            continue
        if row["item"] not in items:
            raise ValueError(
                f"{path}: {row['item']!r} is not an item. Write a part, or 'total', "
                f"and an id, as in {next(iter(items))!r}."
            )
        student, mark, label = items[row["item"]]
        if mark is None or row["version"] not in ("", mark.version):
            results[student].notes.append(
                f"the hand mark on {row['item']} was for other work, and is not used"
            )
            continue
        mark.comment = row["comment"] or mark.comment
        if row["mark"]:
            share = _share(row, worth_before[label], worth[label], path)
            points = round(share * worth[label], 6)
            if mark.by_hand and mark.points != points:
                raise ValueError(
                    f"{row['item']!r} has two marks, {mark.points:g} and {points:g}, "
                    f"in {' and '.join(map(str, paths))}. Keep one."
                )
            mark.points, mark.by_hand, mark.right = points, True, share == 1


def with_new_rows(
    folder: Path, assignment: Assignment, results: dict[str, Result]
) -> dict[str, bytes]:
    """The marks workbook by file name, if anything new awaits the instructor."""
    path = folder / WORKBOOK
    old = read_rows(path) if path.exists() else []
    listed = {(row["item"], row["version"]) for row in old}
    worth = assignment.worth
    rows = [
        {
            "item": item,
            "name": assignment.roster.names[student],
            "reason": mark.flag,
            "answer": "\n\n".join(mark.answers)[:30_000],
            "out of": round(worth[label], 2),
            "version": mark.version,
        }
        for item, (student, mark, label) in _items(assignment, results)
        if mark
        and mark.flag
        and mark.points is None
        and (item, mark.version) not in listed
    ]
    if not rows:
        return {}
    if not old:
        table = [COLUMNS, *([row.get(c, "") for c in COLUMNS] for row in rows)]
        return {WORKBOOK: xlsx_bytes(new_workbook({"Marks": table}))}
    # Saving would drop a formula's stored result, so keep the result instead.
    book = load_workbook(path, data_only=True)
    sheet = book.worksheets[0]
    lines = ([str(cell).strip().lower() for cell in line] for line in sheet.values)
    header = next(line for line in lines if "item" in line)
    cells = ([row.get(column, "") for column in header] for row in rows)
    append_rows(sheet, cells, first=sheet.max_row + 1)
    return {WORKBOOK: xlsx_bytes(book)}
