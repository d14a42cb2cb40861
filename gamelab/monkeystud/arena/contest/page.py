"""A contest's page: one file, with no script and nothing to fetch."""

from html import escape
from importlib import resources
from string import Template

from gamelab.monkeystud.arena.contest.ranking import Place
from gamelab.monkeystud.arena.contest.results import Entry, Results, clock_in_words


def page(results: Results) -> str:
    template = Template((resources.files(__package__) / "page.html").read_text("utf-8"))
    numbered = list(enumerate(results.standings, 1))
    left_out = "".join(
        f"<dt>{_name(name)}</dt><dd>{escape(reason)}</dd>" for name, reason in results.rejected
    )
    return template.substitute(
        title=escape(results.title),
        verdict=escape(results.verdict),
        summary=escape(results.summary),
        standings="\n".join(_standing(results, *each) for each in results.standings),
        games=f"{results.rules.games:,}",
        rivals="".join(f'<th title="{escape(x.name)}">{n}</th>' for n, (x, _) in numbered),
        cross_table="\n".join(_cross_row(results, n, entry) for n, (entry, _) in numbered),
        left_out=f"<h2>Not entered</h2><dl>{left_out}</dl>" if left_out else "",
        clock=escape(clock_in_words(results.rules)),
        command=escape(results.command),
    )


def _standing(results: Results, entry: Entry, place: Place) -> str:
    share, low, high = (f"{each:.1%}" for each in place.share)
    bar = (
        f'<div class="bar"><i style="width:{share}"></i>'
        f'<b style="left:{low};right:{1 - place.share.high:.1%}"></b></div>'
    )
    cells = [share, f"{low} to {high}", f"{entry.wins:,} of {results.games_each:,}"]
    cells += [place.span_in_words, entry.trouble_in_words]
    return (
        f'<tr class="{"first" if place.rank == 1 else ""}"><td>{place.rank_in_words}</td>'
        f'<th scope="row">{_name(entry.name)}</th><td class="wide">{bar}</td>'
        f"{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    )


def _cross_row(results: Results, number: int, entry: Entry) -> str:
    cells = []
    for rival, _ in results.standings:
        won = entry.wins_against[rival.name]
        lead = 2 * won / results.rules.games - 1
        colour = f"rgba({'46,160,110' if lead > 0 else '226,92,92'},{0.7 * abs(lead):.2f})"
        is_self = rival is entry
        cells.append("<td></td>" if is_self else f'<td style="background:{colour}">{won}</td>')
    return (
        f'<tr><th scope="row"><span>{number}</span> {_name(entry.name)}</th>{"".join(cells)}</tr>'
    )


def _name(name: str) -> str:
    """A name that cannot be markup, nor turn the text around it right to left."""
    return f"<bdi>{escape(name)}</bdi>"
