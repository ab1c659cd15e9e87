"""Reading typed answers, comparing them, and what the student is told."""

import random

import numpy as np
import pytest
import sympy as sp

from infocrit.coursework import (
    Choice,
    Formula,
    Model,
    Number,
    Problem,
    Written,
    check,
    equivalent,
    exercise,
    my_answers,
    positive,
    probability,
    real,
    require,
    require_clear_winner,
    whole,
)


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("lambda*n**-1", "lambda/n"),
        ("λ/n", "lambda/n"),
        ("beta**(-alpha)*Gamma(alpha)", "gamma(alpha)/beta**alpha"),
        ("Γ(α)Γ(β)/Γ(α+β)", "beta(alpha, beta)"),
        ("gamma(1-p)", "gamma - gamma*p"),
        ("B(4,3)", "1/60"),
        ("B(2,5; 1,5)", "pi/16"),
        ("4!/3^5", "8/81"),
        (0.0166666666666667, "1/60"),
        (np.float64(0.25), "1/4"),
        ("0,25", "1/4"),
        ("sqrt(0,25)", "1/2"),
        ("1e-3", "1/1000"),
        ("1,667·10⁻²", "0.01667"),
        ("2n", "n + n"),
        ("L(θ|y) = θ.(1 - θ).", "theta - theta^2"),
        ("raiz(teta) LN(alfa)", "sqrt(theta) log(alpha)"),
        ("∑y_i + mean(y)", "sum(y) + ybar"),
        ("1_{x => 2}", "I(x >= 2)"),
        ("n(x-1)^2", "n*(x - 1)*(x - 1)"),
        ("p^S(1-p)^(n-S)", "p**S*(1 - p)**(n - S)"),
        ("e^(−nλ) × λ²", "exp(-n*lambda)*lambda**2"),
        ("e^{-n lambda}", "exp(-n*lambda)"),
        ("θ⁻¹", "1/theta"),
        ("√(2πσ²/n)", "sigma*sqrt(2*pi/n)"),
        ("σ₀²/√n", "sigma_0**2/sqrt(n)"),
        ("nȳ + θ̂", "n*ybar + theta_hat"),
        ("-n/2 ln(x)", "-n*log(x)/2"),
        ("S ln λ - nλ", "S*log(lambda) - n*lambda"),
        ("log(x)^2", "log(x)*log(x)"),
        ("log x^2", "2*log(x)"),
        ("log(x, 2)", "log2(x)"),
        ("ln2", "log(2)"),
        ("-log_2(0.125)", "3"),
        ("log_{10} 1000", "3"),
        ("n log₂ n", "n log(n)/log(2)"),
        ("½x", "x/2"),
        ("-x^2", "-(x*x)"),
        ("2^3^2", "512"),
        ("2|x - |y||", "2*sqrt((x - y)**2)"),
        ("C(n,2)", "n*(n - 1)/2"),
        ("det(Sigma)^(1/2)", "sqrt(det(Sigma))"),
        ("np.sqrt(n)", "n^0.5"),
        ("1{x > 2}", "1 - I(x <= 2)"),
        ("[1 < x ≤ 2]", "I(x > 1) I(x <= 2)"),
        ("I(N + S)", "I*N + I*S"),
        (sp.Symbol("p") ** 2, sp.Symbol("p", positive=True) ** 2),
        (sp.Piecewise((2, sp.Symbol("x") > 1), (3, True)), "3 - I(x > 1)"),
        (sp.E * sp.Symbol("lamda"), "e lambda"),
    ],
)
def test_equivalent_forms(answer, key):
    assert equivalent(answer, key)


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("-I", "1/I"),
        (0, 3.2e-12),
        (2509.25, 2511.25),
        ([], 4.5),
        ([4.5, 4.5], 4.5),
        ("nan", 4.5),
        (float("nan"), 4.5),
        (float("nan"), float("nan")),
        ("inf", 4.5),
        ("S/(n-1)", "S/n"),
        ("abs(a - 5)", "5 - a"),
        ("|mu|", sp.Symbol("mu", real=True)),
        ("x/(x - x)", "x"),
        ("n^n^n^n^n^n", "n"),
    ],
)
def test_different_answers(answer, key):
    assert not equivalent(answer, key)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("9^9^9^9", "too large"),
        ("(9^9999)^9999", "too large"),
        ("exp(exp(exp(9)))", "too large"),
        ("(10^9)!", "too large"),
        ("1e999999999", "too large"),
        (10**5000, "too large"),
        ("1+" * 600 + "1", "longer than"),
        ("(" * 99 + "1" + ")" * 99, "nest"),
        ("-" * 900 + "1", "nested"),
        ("1/2n", "two ways"),
        ("e^-2n", "two ways"),
        ("√2π", "two ways"),
        ("1,234", "decimal point"),
        ("1.234,5", "decimal point"),
        ("1 234", "side by side"),
        ("log(8,2)", "decimal point"),
        ("B(2,5, 1,5)", "decimal point"),
        ("(n + 1", "never closed"),
        ("n +", "too soon"),
        ("I(I(n > 1) > 0)", "inside another"),
        ("2 L = n", "right-hand side"),
        ("n! ≈ n", "right-hand side"),
        ("2 n log2", r"log\(2\)"),
        ("n log10 + 1", r"log\(10\)"),
        ("31.8%", "25% is `0.25`"),
        ("2.10^-3", "decimals or a product"),
        ("n.2", "decimals or a product"),
        (r"\frac{1}{2}", "LaTeX"),
        ("__import__('os').getcwd()", "no meaning"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "number",
)
def test_unreadable_text_says_why(answer, reason):
    with pytest.raises(ValueError, match=reason):
        equivalent(answer, "n")


@pytest.mark.parametrize(
    ("answer", "echo"),
    [
        ("x^(n/(2x))", r"x^{\frac{n}{2 x}}"),
        ("x - n + 1", "x - n + 1"),
        ("n - (x + 1)", "n - (x + 1)"),
        ("(n x)!", r"\left(n x\right)!"),
        ("3.2*10^-12", r"3.2 \cdot 10^{-12}"),
        ("Phi(x) log2(n)", r"\Phi(x) \log_2(n)"),
    ],
)
def test_the_echo_shows_what_was_typed(answer, echo):
    assert Formula("", "n", positive("n x")).read(answer).echo == f"${echo}$"


def test_an_equation_is_named_before_its_unknown_names():
    verdict = Formula("", "n", positive("n")).read("2 log B21 = n")
    assert "right-hand side" in verdict.message


def test_a_sympy_answer_is_echoed_with_a_positive_term_first():
    n, S = sp.symbols("n S")
    assert Formula("", "n", positive("n S")).read(n - S).echo == "$n - S$"


def test_a_choice_may_be_typed_with_a_root_sign():
    assert Choice("", "sqrt(n)", ["log(n)", "sqrt(n)"]).mark("√n")


def test_any_text_gets_a_verdict():
    part = Formula("", "n/x", positive("n x"))
    pieces = [
        *"nx102e+-*/^()|!, ",
        "log",
        "max(",
        "I(",
        ">",
        "0.5",
        "inf",
        "sqrt",
        "B(",
    ]
    rng = random.Random(1)
    statuses = {
        part.mark("".join(rng.choices(pieces, k=rng.randint(1, 7)))).status
        for _ in range(3000)
    }
    assert {"wrong", "unreadable"} <= statuses


def test_likelihood_up_to_a_positive_factor():
    key = "lambda^S exp(-n lambda)"
    symbols = positive("lambda") | whole("S n")
    part = Formula("", key, symbols, up_to="factor", parameters="lambda")
    answers = [f"{key}/c", f"{key}/S!", f"lambda {key}", "0", f"-{key}"]
    assert [bool(part.mark(a)) for a in answers] == [True, True, False, False, False]


def test_loglikelihood_up_to_a_constant():
    key = "S log(p) + (n - S) log(1 - p)"
    symbols = probability("p") | whole("S", 0, 5) | whole("n", 5)
    part = Formula("", key, symbols, up_to="constant", parameters="p")
    assert part.mark(f"{key} + log(C(n, S))")
    assert part.mark("S log(p/(1 - p)) + n log(1 - p)")
    assert not part.mark(f"2({key})")


def test_missing_indicator_is_named():
    part = Formula(
        "",
        "theta^-n I(theta >= max(y))",
        positive("theta max(y)") | whole("n"),
        up_to="factor",
        parameters="theta",
        mistakes={"theta^-n": "The support depends on the parameter."},
    )
    assert part.mark("1{max(y) < θ}/θ^n")
    assert part.mark("1/theta^n").message == "The support depends on the parameter."
    assert part.mark("theta^-n I(theta <= max(y))").status == "wrong"


def test_domains_and_shorthands():
    part = Formula("", "mu S", real("mu S") | whole("n"), shorthands={"ybar": "S/n"})
    assert part.mark("n ȳ μ")
    assert part.read("n ȳ").echo == r"$n \bar{y}$"
    assert not part.mark("|mu| S")
    assert "`z` is not a name" in part.mark("z").message


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        (Number("", 2511.254, decimals=2), ["2511.25", "2511,2539"], ["2511.26"]),
        (Number("", 3.2e-12, digits=2), ["3.2e-12", "3.2 × 10^-12"], ["0", "3.3e-12"]),
        (Number("", 2511.254, decimals=2), ["2.511,25", "2,511.25"], ["2.511"]),
        (Number("", 1.9436, decimals=3), ["1,944", "1,944 x 10^0"], ["1,945"]),
        (Number("", 0.125, decimals=2), ["0.12", "0.13", "1/8"], ["0.1", "0.14"]),
        (Number("", 32768), ["2^15", 32768.0], ["32770", "32768.01"]),
        (Number("", 0.0, decimals=3), ["0", 1e-17], ["0.001"]),
        (Number("", float("inf")), ["∞", sp.oo], ["1e300", "-inf"]),
    ],
)
def test_numbers_keep_their_stated_precision(part, right, wrong):
    assert all(part.mark(answer) for answer in right)
    assert {part.mark(answer).status for answer in wrong} <= {"wrong", "slip"}


def test_too_few_digits_is_named():
    assert "more digits" in Number("", 1.9436, decimals=3).mark("1.9").message


def test_a_slip_equal_to_the_key_does_no_harm():
    assert Number("", 4, mistakes={4: "Never shown."}).mark("4")


def test_choices_forgive_case_and_order():
    part = Choice("", "pH + Na", terms=["pH", "K", "Na"], mistakes={"1": "Too few."})
    assert all(part.mark(a) for a in ["na+PH", "Na, pH", ["Na", "pH"], "1 + Na + pH"])
    assert all(part.mark(a) for a in ["BIO ~ pH + Na", "{pH, Na}", "pH e Na"])
    statuses = [part.mark(a).status for a in ["pH", "1", "pH + Zn"]]
    assert statuses == ["wrong", "slip", "unreadable"]
    assert Choice("", "lognormal", ["gamma", "lognormal"]).mark("Log-normal")
    assert Choice("", "order 2", ["order 1", "order 2"]).mark(2)
    assert Choice("", "B", ["A", "B"]).mark("Model B")
    assert not Choice("", "-1", ["-1", "1"]).mark("1")


def test_the_likelihood_follows_the_chosen_model():
    part = Model(
        "",
        {"exponential": "b^n e^(-b S)", "gamma": "(b^a/Gamma(a))^n P^(a-1) e^(-b S)"},
        ["Poisson", "exponential", "gamma"],
        positive("a b S P") | whole("n"),
        parameters="a b",
        mistakes={"Poisson": "Lifetimes are not counts."},
    )
    assert part.mark("Exponential: b^n exp(-bS)")
    assert part.mark("gamma: b^(n a) P^a exp(-bS)/Gamma(a)^n")
    assert "not its likelihood" in part.mark("gamma: b^n exp(-bS)").message
    assert part.mark("poisson: b^S").message == "Lifetimes are not counts."
    assert part.mark("gamma").status == "unreadable"


def test_written_answers_are_kept_but_not_judged():
    verdict = Written("Explain.").mark("Because <b>so</b>.")
    assert verdict.status == "recorded"
    assert not verdict


@pytest.mark.parametrize(
    "answer", ["<img src=x onerror=alert(1)>", "`$<b>`", "[a](http://x)", "a$b<b>"]
)
def test_a_students_markup_is_never_displayed(answer):
    for part in (Number("", 1), Choice("", "x", ["x", "y"]), Written("")):
        shown = part.mark(answer)._repr_markdown_()
        assert not any(mark in shown for mark in ("<", "](", "$"))


def test_check_reports_each_outcome(capsys):
    assert repr(check("2.1", "1/60")) == r"2.1: Right. Read as $\frac{1}{60}$."
    assert check("2.1", 60).status == "slip"
    assert check("2.1", 0.5).status == "wrong"
    assert check("2.1", "1/").status == "unreadable"
    assert "decimal point" in check("2.1", 0, 25).message
    assert repr(check("2.1", "")) == "2.1: Not answered yet."
    assert check("2.1", "1/6", r=1, s=1)
    my_answers()
    assert "check('2.1', '1/6')" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("label", "reason"),
    [(2.1, "quotation marks"), ("2.99", "Chapter 2 has"), ("2.1z", "answered as")],
)
def test_check_explains_a_wrong_label(label, reason):
    with pytest.raises(ValueError, match=reason):
        check(label, "1")


def test_variants_avoid_ties_and_slips_that_would_pass():
    @exercise("own.1", "Squares", "easy", draw=lambda rng: {"x": rng.integers(4)})
    def square(x=3):
        require_clear_winner([x, 1], gap=0.5)
        return Problem(f"{x}", Number("", x * x, mistakes={2 * x: "Doubled."}), hint="")

    drawn = {square.variant(np.random.default_rng(s)).statement for s in range(20)}
    assert drawn == {"3"}


def test_a_question_that_rejects_every_draw_says_why():
    @exercise("own.1", "Never", "easy", draw=lambda rng: {})
    def never():
        require(False, "no luck")

    with pytest.raises(ValueError, match="no luck"):
        never.variant(np.random.default_rng(0))


def test_a_computed_float_is_echoed_without_its_noise():
    assert check("13.1b", 118.163392299918).echo == "$118.16$"
    assert check("2.1", 1 / 60).echo == "$0.01667$"
