"""Write the tables and figures, and a document that shows them all."""

import logging
from collections.abc import Sequence
from pathlib import Path

from id3core.files import write_json, write_text
from id3core.report.paper.figures import write_figures
from id3core.report.paper.latex import beyond_pdflatex
from id3core.report.paper.study import DOCUMENT, TITLES, Study
from id3core.report.paper.tables import write_tables
from id3core.study.learners import Sweep
from id3core.wording import all_quoted

log = logging.getLogger(__name__)

OPENING = r"""% Written by `snakemake paper`. Compile it here, and copy what you need.
\documentclass{article}
\usepackage[margin=1in]{geometry}
\usepackage{booktabs}
\usepackage{graphicx}
% For a script other than Latin, use lualatex or xelatex, and name a font that has it:
% \usepackage{fontspec}\setmainfont{DejaVu Serif}

% \fit shrinks what would be too wide or too tall for the page.
\newsavebox{\fitted}
\newcommand{\fit}[1]{%
  \sbox{\fitted}{\raisebox{\depth}{#1}}%
  \ifdim\wd\fitted>\linewidth \sbox{\fitted}{\resizebox{\linewidth}{!}{\usebox{\fitted}}}\fi
  \ifdim\ht\fitted>0.88\textheight
    \sbox{\fitted}{\resizebox{!}{0.88\textheight}{\usebox{\fitted}}}\fi
  \usebox{\fitted}}
\setlength{\belowcaptionskip}{6pt}
"""


def write_paper(folder: Path, study: Study, sweeps: Sequence[Sweep]) -> None:
    floats = []
    for table in write_tables(folder, study):
        body = rf"\fit{{\footnotesize\input{{{table.file}}}}}"
        floats.append(_float("table", rf"\caption{{{table.caption}}}", body))
    for picture in write_figures(folder, study, sweeps):
        body = rf"\fit{{\includegraphics{{{picture.file}}}}}"
        floats.append(_float("figure", body, rf"\caption{{{picture.caption}}}"))
    room = rf"\extrafloats{{{len(floats)}}}"
    parts = [OPENING + room, r"\begin{document}", *floats, r"\end{document}"]
    write_text(folder / DOCUMENT, "\n\n".join(parts) + "\n")
    write_json(folder / TITLES, dict(study.titles))
    _warn_of_other_scripts(study, sweeps)


def _float(kind: str, *lines: str) -> str:
    return "\n".join([rf"\begin{{{kind}}}[!htbp]", r"\centering", *lines, rf"\end{{{kind}}}"])


def _warn_of_other_scripts(study: Study, sweeps: Sequence[Sweep]) -> None:
    classes = [
        curves.positive for each in study.found.values() for curves in each.probability_curves
    ]
    targets = [each.target.name for each in study.found.values() if each.target]
    options = [sweep.option for sweep in sweeps]
    texts = {*targets, *study.titles.values(), *study.learners, *classes, *options}
    if lacking := sorted(filter(beyond_pdflatex, texts)):
        log.warning(
            "pdflatex will print ? for some letters of %s. The top of %s says how to get them.",
            all_quoted(lacking, 3),
            DOCUMENT,
        )
