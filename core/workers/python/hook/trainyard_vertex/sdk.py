"""What google-cloud-aiplatform needs beyond its transports."""

from __future__ import annotations

import importlib
import re
from typing import Any

from trainyard_vertex import engine, transports

OLDEST = (1, 70)
FIRST_UNKNOWN = (3, 0)
# Google's own five seconds suit jobs that take minutes to start.
POLL_SECONDS = 0.2
SERIES_KEY = "_time_series"


def part(name: str) -> Any:
    return importlib.import_module(f"google.cloud.aiplatform.{name}")


def require_known(version: str) -> None:
    if not OLDEST <= tuple(int(number) for number in re.findall(r"\d+", version)[:2]) < FIRST_UNKNOWN:
        raise RuntimeError(
            f"Trainyard cannot redirect google-cloud-aiplatform {version}. Install a version that it can: "
            f"pip install 'google-cloud-aiplatform>={OLDEST[0]}.{OLDEST[1]},<{FIRST_UNKNOWN[0]}'"
        )


def add_link(resource_class: Any) -> None:
    def dashboard_uri(resource: Any) -> str:
        link = transports.links.get(resource.resource_name)
        return str(original(resource)) + (f"\n{engine.link_line(link)}" if link else "")

    original = engine.replace(resource_class, "_dashboard_uri", dashboard_uri)


def keep_templates_local() -> None:
    def load(uri: str, *args: Any, **kwargs: Any) -> Any:
        if re.match(r"https?://[^/]*\.(pkg\.dev|googleapis\.com)/", uri):
            engine.refuse(f"Download {uri}, and give the file as template_path.")
        return original(uri, *args, **kwargs)

    original = engine.replace(part("utils.yaml_utils"), "_load_yaml_from_https_uri", load)


def do_without_tensorboard() -> None:
    """An experiment's time series go to its run, in place of a TensorBoard instance."""
    engine.replace(part("metadata.metadata"), "_get_or_create_default_tensorboard", lambda: None)

    def log(run: Any, metrics: dict[str, float], step: int | None = None, wall_time: Any = None) -> None:
        point = {
            "metrics": {name: repr(float(value)) for name, value in metrics.items()},
            "step": None if step is None else int(step),
            "time": wall_time and wall_time.ToMilliseconds() / 1000,
        }
        answer = transports.send("POST", f"{engine.URL}/v1/{run.resource_name}:logSeries", json=point)
        if not answer.ok:
            raise RuntimeError(answer.json()["error"]["message"])

    def latest(run: Any) -> dict[str, float]:
        return {name: float(value) for name, value in run._metadata_node.metadata.get(SERIES_KEY, {}).items()}

    runs = part("metadata.experiment_run_resource").ExperimentRun
    engine.replace(runs, "log_time_series_metrics", log)
    engine.replace(runs, "_get_latest_time_series_metric_columns", latest)
    advice = "The run's charts show the series, and export them as CSV."
    engine.replace(runs, "get_time_series_data_frame", engine.refusing("get_time_series_data_frame", advice))


def amend(sdk: Any) -> None:
    require_known(sdk.__version__)
    projects = part("utils.resource_manager_utils")
    engine.replace(projects, "get_project_number", lambda *_args, **_kwargs: engine.PROJECT_NUMBER)
    engine.replace(
        projects,
        "get_project_id",
        lambda project_number, credentials=None: (
            engine.PROJECT if project_number.isdigit() else project_number
        ),
    )
    for name in ("jobs", "pipeline_jobs", "training_jobs"):
        engine.replace(part(name), "_JOB_WAIT_TIME", POLL_SECONDS)
    add_link(part("jobs")._Job)
    add_link(part("pipeline_jobs").PipelineJob)
    add_link(part("training_jobs")._TrainingJob)
    add_link(part("schedules")._Schedule)
    keep_templates_local()
    do_without_tensorboard()
    advice = "Use log_params and log_metrics, or MLflow's autolog in a job."
    engine.replace(sdk, "autolog", engine.refusing("aiplatform.autolog", advice))
