"""What each stage of the workflow takes from the config."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from id3core.ingest.fetch.download import SOURCE_KEYS, local_paths
from id3core.model.options import CLASS_BLIND_BINS, Options, resolve_options

# Dataset keys that have no bearing on how its files are read.
LATER_KEYS = ("bins_from", "claims", "title")
# Keys that say where and how to run, and change no result.
LOCAL_KEYS = ("data_dir", "offline", "repeats_per_job", "results_dir")


@dataclass(frozen=True)
class Plan:
    config: Mapping[str, Any]

    @property
    def results(self) -> str:
        return Path(self.config["results_dir"]).as_posix()

    @property
    def logs(self) -> str:
        name = re.sub(r"\W+", "-", self.results).strip("-")
        return "logs" if name == "results" else f"logs/{name}"

    def local_files(self, dataset: str) -> list[str]:
        """Absent files are left to the job, whose failure need not stop the other datasets."""
        paths = local_paths(self.config["datasets"][dataset])
        return [path for path in paths if Path(path).is_file()]

    def repeat_ranges(self) -> list[str]:
        """The first and last repeat of each of a dataset's jobs."""
        repeats = self.config["protocol"]["repeats"]
        step = self.config["repeats_per_job"] or repeats
        return [
            f"{first}-{min(first + step - 1, repeats)}" for first in range(1, repeats + 1, step)
        ]

    def settings(self, stage: str, dataset: str | None) -> dict[str, Any]:
        """Only what the stage uses, so that nothing else reruns it; sorted, as Snakemake compares
        the text. Learners are a list, because their order matters."""
        config, protocol = self.config, self.config["protocol"]
        entry = config["datasets"].get(dataset, {})
        titles = {name: each.get("title", name) for name, each in config["datasets"].items()}
        learners = [[name, _sorted(options)] for name, options in config["learners"].items()]
        reading = _sorted({k: v for k, v in entry.items() if k not in SOURCE_KEYS + LATER_KEYS})
        learning = {"seed": config["seed"], "learners": learners}
        learning["bins_from"] = entry.get("bins_from", "training_rows")
        match stage:
            case "download":
                sources = _sorted({key: entry[key] for key in SOURCE_KEYS if key in entry})
                # Snakemake alone would miss a file that is replaced by an older one.
                stats = [Path(path).stat() for path in self.local_files(str(dataset))]
                return {"sources": sources, "files": [(s.st_size, s.st_mtime_ns) for s in stats]}
            case "prepare":
                return {"reading": reading}
            case "discretise":
                return self._shown_bins()
            case "split":
                keys = ("folds", "repeats", "validation_fraction")
                return {"seed": config["seed"]} | {key: protocol[key] for key in keys}
            case "evaluate":
                return learning | {key: protocol[key] for key in ("grow_on_validation", "steps")}
            case "fit":
                return learning | {"validation_fraction": protocol["validation_fraction"]}
            case "summarise":
                claims = entry.get("claims", [])
                return learning | {"claims": claims, "protocol": protocol, "reading": reading}
            case "plot":
                return {"title": titles[dataset]}
            case "combine":
                return {"datasets": list(titles)}
            case "plot_overview":
                return {"titles": list(titles.items())}
            case "report":
                return {"config": {k: v for k, v in config.items() if k not in LOCAL_KEYS}}
        return {}

    def _shown_bins(self) -> dict[str, Any]:
        """The bins of the first learner that cuts without looking at the class, else quartiles."""
        learners = map(resolve_options, self.config["learners"].values())
        shown = next((o for o in learners if o.numeric in CLASS_BLIND_BINS), Options())
        return {"bins": shown.bins, "numeric": shown.numeric}


def _sorted(value: Any) -> Any:
    """The same value with the keys of its top mapping in order. A `relabel` keeps its own order."""
    return dict(sorted(value.items())) if isinstance(value, Mapping) else value
