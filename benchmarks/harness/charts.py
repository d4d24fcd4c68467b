"""Charts for the manual."""


def draw_speed_ups(file: str, peer: str, cases: list[str], series: dict[str, list[float]]) -> None:
    """A group of bars for each case, growing right from 1 where Ballast wins and left where it loses."""
    import matplotlib  # Only those who ask for a chart need it.
    matplotlib.use("Agg")
    from matplotlib import pyplot

    drawing, axes = pyplot.subplots(figsize=(7, 1.2 + 0.42 * len(cases)), layout="constrained")
    height = 0.8 / len(series)
    for number, (name, values) in enumerate(series.items()):
        places = [case + (number + 0.5) * height - 0.4 for case in range(len(cases))]
        bars = axes.barh(places, [value - 1 for value in values], height, left=1, label=name)
        axes.bar_label(bars, [f"{value:.1f}x" for value in values], padding=3, fontsize=8)
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xscale("log")
    every = [value for values in series.values() for value in values]
    ticks = [0.25, 0.5, 1, 2, 4, 8]
    axes.set_xticks(ticks, [f"{tick}x" for tick in ticks])
    axes.set_xlim(min(*every, 1) / 1.3, max(*every, 1) * 1.3)
    axes.minorticks_off()
    axes.set_yticks(range(len(cases)), cases)
    axes.invert_yaxis()
    axes.set_xlabel(f"Ballast's speed over {peer}'s")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    drawing.savefig(file, dpi=110)
