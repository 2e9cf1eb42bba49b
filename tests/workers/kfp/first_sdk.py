"""Pipelines that every SDK since 2.0 compiles."""

from typing import List, NamedTuple, Optional  # noqa: UP035

from kfp import dsl
from kfp.dsl import (
    Artifact,
    ClassificationMetrics,
    Dataset,
    Input,
    InputPath,
    Metrics,
    Model,
    Output,
    OutputPath,
)
from parts import IMAGE, component, count, fail, read, report, say, times, write


@component
def describe(
    i: int, f: float, s: str, b: bool, items: list, fields: dict, absent: Optional[str] = None
) -> str:  # noqa: UP007, UP045
    return repr([i, f, s, b, absent, len(items), sorted(fields)])


@component
def several(i: int, flag: OutputPath(bool), note: OutputPath(str)) -> NamedTuple(
    "Several", [("whole", int), ("real", float), ("digits", str), ("items", list), ("fields", dict)]
):
    with open(flag, "w") as file:
        file.write(str(i > 0))
    with open(note, "w") as file:
        file.write(" two\nlines ")
    return (i + 1, 4.0, "007", ["a", "1"], {"k": "v"})


@dsl.pipeline
def typed(i: int = 3, f: float = 2.0, s: str = "1e5", b: bool = True, items: list = ["x", 1]) -> str:  # noqa: B006
    given = describe(i=i, f=f, s=s, b=b, items=items, fields={"z": 1})
    made = several(i=i).outputs
    passed = describe(
        i=made["whole"],
        f=made["real"],
        s=made["digits"],
        b=made["flag"],
        items=made["items"],
        fields=made["fields"],
    )
    text = (
        f"{given.output} {passed.output} [{made['note']}] ${made['digits']} {made['real']} {f} ${{{{ a.b }}}}"
    )
    return report(a=text, b=items, c=made["fields"]).output


@component
def train(
    data: InputPath("Dataset"),
    model: Output[Model],
    extra: Output[Artifact],
    scores: Output[Metrics],
    curves: Output[ClassificationMetrics],
):
    import os
    import shutil

    shutil.copy(data, model.path + ".pkl")
    model.metadata["framework"] = "none"
    os.makedirs(extra.path + "/inside")
    with open(extra.path + "/inside/notes.txt", "w") as file:
        file.write("notes")
    scores.log_metric("accuracy", 0.75)
    curves.log_roc_curve([0, 0.5, 1], [0, 1, 1], [1, 0.5, 0])
    curves.log_confusion_matrix(["stay", "leave"], [[3, 1], [1, 5]])


@component
def use(
    model: Input[Model], extra: Input[Artifact], scores: Input[Metrics], spare: Input[Dataset] = None
) -> str:
    with open(model.path + ".pkl") as weights, open(extra.path + "/inside/notes.txt") as notes:
        return repr([weights.read(), notes.read(), model.framework, scores.metadata["accuracy"], spare])


@dsl.pipeline
def artifacts(text: str = "rows") -> str:
    made = train(data=write(text=text).output).outputs
    return report(a=use(model=made["model"], extra=made["extra"], scores=made["scores"]).output).output


@dsl.pipeline
def imports(path: str = "data.txt", origin: str = "here") -> str:
    data = dsl.importer(artifact_uri=path, artifact_class=Dataset, metadata={"length": 99, "origin": origin})
    return report(a=read(data=data.output).output).output


@component
def tagged(tag: str, n: int) -> str:
    return f"{tag} {n}"


@dsl.pipeline
def inner(prefix: str = "default", n: int = 5) -> str:
    return tagged(tag=prefix, n=times(x=n).output).output


@dsl.pipeline
def nested(n: int = 2) -> str:
    first = inner(prefix="given", n=times(x=n).output)
    return report(a=f"{first.output} {inner().output}").output


@dsl.pipeline
def labelled(data: Input[Dataset], label: str) -> str:
    return say(text=f"{label} {read(data=data).output}").output


@dsl.pipeline
def passed_down(n: int = 2):
    report(a=labelled(data=write(text="abc").output, label=f"${times(x=n).output} for {n}").output)


@dsl.pipeline
def loops(n: int = 3) -> str:
    with dsl.ParallelFor(count(n=n).output, parallelism=2) as number:
        doubled = times(x=number)
    with dsl.ParallelFor([{"word": "a", "size": 1}, {"word": "b", "size": 2}]) as item:
        said = say(text=item.word)
    joined = report(b=dsl.Collected(said.output))
    return report(a=joined.output, b=dsl.Collected(doubled.output)).output


@component
def read_all(data: Input[List[Dataset]]) -> str:  # noqa: UP006
    import pathlib

    return " ".join(f"{pathlib.Path(one.path).read_text()}:{int(one.metadata['length'])}" for one in data)


@dsl.pipeline
def nested_loops():
    with dsl.ParallelFor([1, 2]) as row:  # noqa: SIM117
        with dsl.ParallelFor([10, 200]) as column:
            product = times(x=row, factor=column)
            with dsl.Condition(product.output != 20):
                data = write(text=f"<{product.output}>")
    report(a=read_all(data=dsl.Collected(data.output)).output, b=dsl.Collected(product.output))


@component
def tell(status: dsl.PipelineTaskFinalStatus, told: OutputPath(list)):
    import json

    with open(told, "w") as file:
        json.dump([status.state, status.pipeline_task_name, status.error_message], file)


@dsl.pipeline
def handled(breaks: bool = False):
    with dsl.ExitHandler(tell()):
        say(text="work")
        with dsl.Condition(breaks == True):  # noqa: E712
            fail()


@dsl.container_component
def shell(
    word: str,
    n: int,
    data: Input[Dataset],
    copy: Output[Dataset],
    line: OutputPath(str),
    total: OutputPath(int),
    option: Optional[str] = None,
):  # noqa: UP007, UP045
    return dsl.ContainerSpec(
        image=IMAGE,
        command=[
            "sh",
            "-c",
            f'cp {data.path} {copy.uri}; echo $(($0 + 1)) > {total}; printf "%s|" "$@" "$MODE" > {line}',
            n,
        ],
        args=[
            dsl.ConcatPlaceholder(["--word=", word, dsl.IfPresentPlaceholder(input_name="option", then="!")]),
            dsl.IfPresentPlaceholder(input_name="option", then=["--option", option], else_=["--plain"]),
            data.metadata,
            dsl.PIPELINE_TASK_NAME_PLACEHOLDER,
        ],
    )


@dsl.container_component
def begin(data: Output[Dataset]):
    report = '{"artifacts": {"data": {"artifacts": [{"metadata": {"rows": 1}}]}}}'
    return dsl.ContainerSpec(
        image=IMAGE,
        command=["sh", "-c", f"echo row > {data.path}; echo '{report}' > $0", "{{$.outputs.output_file}}"],
    )


@dsl.pipeline
def containers(word: str = "it's {{$}} $HOME"):
    first = shell(word="a b", n=1, data=begin().output).set_env_variable("MODE", "strict")
    shell(word=word, n=first.outputs["total"], data=first.outputs["copy"], option="x").set_display_name(
        "Second"
    )


@component
def flaky(marker: str) -> int:
    import os

    with open(marker, "a") as file:
        file.write("x")
    if os.path.getsize(marker) < 3:
        raise RuntimeError("not yet")
    return os.path.getsize(marker)


@dsl.pipeline
def policies(marker: str):
    flaky(marker=marker).set_retry(num_retries=2, backoff_duration="1s", backoff_factor=1)
    say(text="never cached").set_caching_options(False)
    times(x=1).set_cpu_limit("1500m").set_memory_request("64Mi").set_memory_limit("900G")


@dsl.component(base_image="python:3.11", packages_to_install=["six", "tabulate"])
def installed(label: str) -> str:
    import sys

    import six

    return f"{six.ensure_str(label)} {sys.prefix}"


@dsl.component(base_image="python:3.11", packages_to_install=["tabulate", "six"])
def reordered(label: str) -> str:
    import sys

    return f"{label} {sys.prefix}"


@dsl.pipeline
def requirements(label: str = "in"):
    installed(label=label)
    reordered(label=label)


EXPORTED = [
    typed,
    artifacts,
    imports,
    nested,
    passed_down,
    loops,
    nested_loops,
    handled,
    containers,
    policies,
    requirements,
    times,
    read,
]
