"""Markdown output."""


def print_table(title: str, headings: list[str], rows: list[list[str]], note: str) -> None:
    widths = [max(map(len, column)) for column in zip(headings, *rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    print(f"## {title}\n")
    for first, *rest in [headings, rule, *rows]:
        print("|", " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]), "|")
    print(f"\n{note}\n", flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"


def ratio(value: float) -> str:
    return f"{value:.2f}x"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else 'MISSED'}"
