"""Finds the packages and the local modules that a script imports."""

import ast
from collections.abc import Iterator
from pathlib import Path

from trainyard.scripts.syntax import calls_in, keywords_of, name_of, value_of

# Only these are installed unasked: any other name may be a private module, and a stranger's on the index.
SAME_NAME = """accelerate albumentations catboost click cloudpickle dask datasets diffusers dill duckdb
    einops evaluate fire flax gensim h5py jax joblib keras librosa lightgbm lightning loguru matplotlib
    mlflow networkx nltk numba numpy omegaconf onnx onnxruntime openpyxl optax optuna pandas peft plotly
    polars pyarrow pydantic requests rich safetensors scipy seaborn shap skl2onnx skops spacy statsmodels
    sympy tabulate tensorboard tensorflow timm tokenizers torch torchaudio torchmetrics torchvision tqdm
    transformers typer wandb xarray xgboost"""
PACKAGES = {name: name for name in SAME_NAME.split()} | {
    "PIL": "pillow",
    "absl": "absl-py",
    "bs4": "beautifulsoup4",
    "category_encoders": "category-encoders",
    "cv2": "opencv-python-headless",
    "dateutil": "python-dateutil",
    "dotenv": "python-dotenv",
    "huggingface_hub": "huggingface-hub",
    "hydra": "hydra-core",
    "imblearn": "imbalanced-learn",
    "mpl_toolkits": "matplotlib",
    "pytorch_lightning": "pytorch-lightning",
    "sentence_transformers": "sentence-transformers",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "tensorboardX": "tensorboardX",
    "typing_extensions": "typing-extensions",
    "umap": "umap-learn",
    "yaml": "pyyaml",
}
# The modules that these functions import themselves.
IMPLIED = {
    "fetch_openml": "pandas",
    "from_estimator": "matplotlib",
    "from_predictions": "matplotlib",
    "read_excel": "openpyxl",
    "read_parquet": "pyarrow",
    "to_excel": "openpyxl",
    "to_markdown": "tabulate",
    "to_parquet": "pyarrow",
}


def imports_in(node: ast.AST, optional: bool = False) -> Iterator[tuple[str, bool]]:
    """Each top-level module, and whether the script can do without it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name.split(".")[0], optional) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
        yield node.module.split(".")[0], optional
    elif isinstance(node, ast.Try):
        caught = {name_of(part) for handler in node.handlers for part in ast.walk(handler.type or handler)}
        optional = optional or bool(caught & {"ImportError", "ModuleNotFoundError"})
    elif isinstance(node, ast.If) and name_of(node.test) == "TYPE_CHECKING":
        return
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child, optional)


def implied_by(tree: ast.Module) -> Iterator[str]:
    for call in calls_in(tree):
        if name_of(call.func) in IMPLIED:
            yield IMPLIED[name_of(call.func)]
        if value_of(keywords_of(call).get("as_frame")):
            yield "pandas"


def local_module(name: str, folder: Path) -> Path | None:
    if (folder / f"{name}.py").is_file():
        return folder / f"{name}.py"
    # A folder of logs, such as wandb/, must not hide the package of that name.
    is_package = (folder / name / "__init__.py").is_file() or (
        name not in PACKAGES and any((folder / name).glob("*.py"))
    )
    return folder / name if is_package else None
