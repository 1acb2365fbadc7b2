"""Two SVG badges: the share of duplicated lines, and their number."""

from twinspot.reporters.run import Run

_CHARACTER_WIDTH, _PADDING = 7, 10
_GREY = "#9f9f9f"


def write(run: Run) -> None:
    total = run.report.total
    share = total.percentage
    color = "#27ae60" if share <= 10 else "#f39c12" if share <= 20 else "#e74c3c"
    remark = "" if run.report.is_complete else " (incomplete)"
    run.save(_badge("duplication", f"{share:.1f}%{remark}", _GREY if remark else color))
    run.save(_badge("dup lines", f"{total.duplicated_lines}{remark}", _GREY if remark else "#3498db"), 1)


def _badge(label: str, value: str, color: str) -> str:
    left, right = (len(text) * _CHARACTER_WIDTH + _PADDING for text in (label, value))
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img">
  <title>{label}: {value}</title>
  <clipPath id="corners"><rect width="{left + right}" height="20" rx="3"/></clipPath>
  <g clip-path="url(#corners)">
    <rect width="{left}" height="20" fill="#555"/>
    <rect x="{left}" width="{right}" height="20" fill="{color}"/>
  </g>
  <g fill="#fff" text-anchor="middle" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
    <text x="{left / 2:g}" y="14">{label}</text>
    <text x="{left + right / 2:g}" y="14">{value}</text>
  </g>
</svg>
"""
