"""Pipelines that need a recent SDK."""

from typing import List  # noqa: UP035

from kfp import compiler, dsl, kubernetes
from kfp.compiler.compiler_utils import KubernetesManifestOptions
from kfp.dsl import Dataset, Input, Metrics, Output
from parts import IMAGE, component, fail, read, report, say, times, write


@dsl.pipeline
def branches(n: int = 1, name: str = "plain") -> str:
    size = times(x=n).output
    with dsl.If(size < 3):
        small = say(text="small")
    with dsl.Elif(name == 'it\'s \\ "odd"'):
        odd = say(text="odd")
    with dsl.Else():
        large = say(text="large")
    return report(a=dsl.OneOf(small.output, odd.output, large.output)).output


@dsl.pipeline
def chosen_artifact(rate: float = 0.5) -> str:
    with dsl.If(rate >= 1):
        high = write(text="high")
    with dsl.Else():
        low = write(text="low")
    return report(a=read(data=dsl.OneOf(high.output, low.output)).output).output


@component
def returned(text: str) -> Dataset:
    data = Dataset(uri=dsl.get_uri("rows.csv"), metadata={"length": len(text)})
    with open(data.path, "w") as file:
        file.write(text)
    return data


@component
def named(data: Dataset) -> str:
    import pathlib

    path = pathlib.Path(data.path)
    return f"{path.name}={path.read_text()}:{int(data.metadata['length'])}"


@dsl.pipeline
def make_all(words: List[str]) -> List[Dataset]:  # noqa: UP006
    with dsl.ParallelFor(words) as word:
        made = returned(text=word)
    return dsl.Collected(made.output)


@dsl.pipeline
def artifact_loop(words: List[str] = ["a", "bb"]):  # noqa: B006, UP006
    with dsl.ParallelFor(make_all(words=words).output) as data:
        line = named(data=data)
    report(b=dsl.Collected(line.output))


@component
def plans() -> List[dict]:  # noqa: UP006
    return [{"on": True, "sizes": [1, 2]}, {"on": False, "sizes": [3]}]


@dsl.pipeline
def fields():
    with dsl.ParallelFor(plans().output) as plan:  # noqa: SIM117
        with dsl.If(plan.on == True):  # noqa: E712
            with dsl.ParallelFor(plan.sizes) as size:
                say(text=f"size {size}")


@component
def salvage(text: str = "fallback") -> str:
    return text


@dsl.pipeline
def tolerant():
    broken = fail()
    salvage(text=broken.output).ignore_upstream_failure()
    say(text=broken.output)


@component
def put(folder: str, run: str) -> str:
    with open(f"{folder}/note", "w") as file:
        file.write(run)
    return f"{folder}/note"


@component
def get(path: str) -> str:
    with open(path) as file:
        return file.read()


@dsl.pipeline
def put_inside(folder: str) -> str:
    return put(folder=folder, run=dsl.PIPELINE_JOB_ID_PLACEHOLDER).output


@dsl.pipeline(pipeline_config=dsl.PipelineConfig(workspace=dsl.WorkspaceConfig(size="1Gi")))
def shared_folder():
    get(path=put_inside(folder=dsl.WORKSPACE_PATH_PLACEHOLDER).output)
    say(text=dsl.PIPELINE_JOB_CREATE_TIME_UTC_PLACEHOLDER)


@component
def diverge(scores: Output[Metrics]) -> float:
    scores.log_metric("loss", float("nan"))
    scores.log_metric("step", 7)
    return float("-inf")


@component
def show(x: float) -> str:
    return repr(x)


@dsl.pipeline
def odd_values(salt: str = "1"):
    show(x=diverge().outputs["Output"])
    say(text=salt).set_caching_options(True, cache_key="fixed")


@component
def token() -> str:
    import os

    return os.environ["TOKEN"]


@dsl.pipeline
def platform():
    task = token()
    kubernetes.use_secret_as_env(task, secret_name="keys", secret_key_to_env={"key": "TOKEN"})
    kubernetes.add_node_selector(task, "pool", "fast")
    kubernetes.set_timeout(task, 600)


@dsl.container_component
def upload(data: Input[Dataset]):
    module = "google_cloud_pipeline_components.container.v1.model.upload_model.launcher"
    return dsl.ContainerSpec(image=IMAGE, command=["python3", "-u", "-m", module], args=[data.uri])


@dsl.pipeline
def cloud_only():
    volume = kubernetes.CreatePVC(pvc_name="data", access_modes=["ReadWriteOnce"], size="1Gi")
    kubernetes.mount_pvc(write(text="x"), pvc_name=volume.outputs["name"], mount_path="/data")
    upload(data=dsl.importer(artifact_uri="gs://bucket/rows.csv", artifact_class=Dataset).output)
    say(text="{{$.pipeline_google_cloud_project_id}}")
    times(x=1).set_accelerator_type("TPU_V3").set_accelerator_limit(1)


@dsl.pipeline
def unlike(n: int = 1):
    with dsl.If(n == "one"):
        say(text="never")


@dsl.container_component
def entry_point():
    return dsl.ContainerSpec(image=IMAGE, args=["from the entry point"])


@dsl.container_component
def wait():
    return dsl.ContainerSpec(image=IMAGE, command=["sh", "-c", "trap '' TERM; echo waiting; sleep 600"])


@dsl.container_component
def elsewhere(data: Output[Dataset]):
    said = '{"artifacts": {"data": {"artifacts": [{"uri": "/made.txt"}]}}}'
    script = f"cat /version > /made.txt; echo '{said}' > $0"
    return dsl.ContainerSpec(image=IMAGE, command=["sh", "-c", script, "{{$.outputs.output_file}}"])


@dsl.container_component
def address_of(data: Input[Dataset]):
    return dsl.ContainerSpec(image=IMAGE, command=["echo", data.uri])


@dsl.pipeline
def from_bucket():
    address_of(data=dsl.importer(artifact_uri="gs://bucket/rows.csv", artifact_class=Dataset).output)


@dsl.container_component
def visible_gpus(uuids: dsl.OutputPath(str)):
    return dsl.ContainerSpec(
        image=IMAGE, command=["sh", "-c", 'printf %s "$CUDA_VISIBLE_DEVICES" > "$0"', uuids]
    )


@dsl.pipeline
def on_gpus(n: int = 1):
    for count in (1, n, times(x=n).output):
        task = visible_gpus().set_caching_options(False)
        task.set_accelerator_type("nvidia.com/gpu").set_accelerator_limit(count)


EXPORTED = [
    on_gpus,
    from_bucket,
    branches,
    chosen_artifact,
    artifact_loop,
    fields,
    tolerant,
    shared_folder,
    odd_values,
    platform,
    cloud_only,
    unlike,
    entry_point,
    wait,
    elsewhere,
]


def compile_others(folder):
    compiler.Compiler().compile(branches, str(folder / "as_json.json"), pipeline_parameters={"n": 5})
    options = KubernetesManifestOptions(pipeline_name="platform", include_pipeline_manifest=True)
    compiler.Compiler().compile(
        platform,
        str(folder / "manifest.yaml"),
        kubernetes_manifest_options=options,
        kubernetes_manifest_format=True,
    )
