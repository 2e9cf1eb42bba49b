"""Components that the pipelines share. They install nothing, so they run with the Python on the PATH."""

from kfp import dsl
from kfp.dsl import Dataset, Input, Output

component = dsl.component(base_image="python:3.11", install_kfp_package=False)
IMAGE = "localhost/shell:1"


@component
def report(a: str = "-", b: list = [], c: dict = {}) -> str:  # noqa: B006
    """The last task of a pipeline whose result is held against kfp.local's."""
    import json

    def whole(text):
        # kfp.local makes a float of every number inside a list or a map.
        return int(float(text)) if float(text).is_integer() else float(text)

    return json.dumps(json.loads(json.dumps([a, b, c]), parse_float=whole), sort_keys=True)


@component
def say(text: str) -> str:
    return text


@component
def times(x: int, factor: int = 2) -> int:
    return x * factor


@component
def count(n: int) -> list:
    return list(range(n))


@component
def fail(message: str = "it broke") -> str:
    raise RuntimeError(message)


@component
def write(text: str, data: Output[Dataset]):
    with open(data.path, "w") as file:
        file.write(text)
    data.metadata["length"] = len(text)


@component
def read(data: Input[Dataset]) -> str:
    with open(data.path) as file:
        return f"{file.read()}:{int(data.metadata.get('length', -1))}"
