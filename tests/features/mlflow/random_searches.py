"""Asks MLflow's store on SQLite and a workspace that has imported it the same random searches."""

import random

from mlflow.entities import ViewType
from mlflow.exceptions import MlflowException
from stores import (
    EXPERIMENTS,
    KEYS,
    MODELS,
    NUMBERS,
    START,
    TEXTS,
    engine_client,
    fill,
    store_client,
    trainyard,
)

theirs = store_client("sqlite:///mlflow.db")
runs = fill(theirs, 2, 30)
trainyard("import", "mlflow.db")
ours = engine_client()
experiments = [experiment.experiment_id for experiment in theirs.search_experiments()]
chance = random.Random(3)
pick = chance.choice


def quoted(text):
    return f"'{text}'" if '"' in text else pick(["'{}'", '"{}"']).format(text)


def keyed(prefixes):
    key = pick([*KEYS, "absent"])
    return f"{pick(prefixes)}.{key if key in ('lr', 'opt.name') and chance.random() < 0.5 else f'`{key}`'}"


def text_test(field, values, quote=quoted):
    value, comparator = pick(values), pick(["=", "!=", "LIKE", "ILIKE"])
    if "LIKE" in comparator:
        value = "".join(pick([letter, letter, letter, letter.swapcase(), "_", "%", ""]) for letter in value)
        value = pick(["{}", "{}%", "%{}%"]).format(value)
    return f"{field} {comparator} {quote(value)}"


def number_test(field, values):
    return f"{field}{pick(['', ' '])}{pick(['=', '!=', '<', '<=', '>', '>='])} {pick(values)}"


def list_test(field, values):
    return f"{field} {pick(['IN', 'NOT IN'])} ({', '.join(map(repr, chance.sample(values, 2)))})"


def null_test(field):
    return f"{field} {pick(['IS NULL', 'IS NOT NULL'])}"


def random_filter(tests):
    return pick([" AND ", " and "]).join(pick(tests)() for _ in range(pick([0, 1, 1, 1, 2, 3])))


def random_order(fields):
    return [
        field + pick(["", " ASC", " DESC", " desc"]) for field in chance.sample(fields, pick([0, 1, 1, 2]))
    ]


def pages(search, name, **arguments):
    found, token = [], None
    while token or not found:
        page = search(**arguments, page_token=token)
        found.append([name(item) for item in page])
        token = page.token
    return found


def compare(call, name, count, make_arguments):
    answers, refused = set(), 0
    for _ in range(count):
        arguments = {**make_arguments(), "max_results": pick([3, 20, 1000, 1000])}
        try:
            expected = pages(getattr(theirs, call), name, **arguments)
        except MlflowException:
            refused += 1
            continue
        found = pages(getattr(ours, call), name, **arguments)
        assert found == expected, f"{call} {arguments}: {found} here, {expected} in MLflow"
        answers.add(str(found))
    assert refused <= count / 5 and len(answers) >= count / 5, (call, refused, len(answers))


times = [START + 1000 * second for second in range(14)]
RUN_TESTS = [
    lambda: number_test(keyed(["metrics", "metric"]), [*NUMBERS, "1e-3"]),
    lambda: text_test(keyed(["params", "param", "tags", "tag"]), TEXTS),
    lambda: null_test(keyed(["params", "tags"])),
    lambda: text_test(pick(["run_name", "attributes.run_name", "tags.mlflow.runName", "`run name`"]), TEXTS),
    lambda: text_test(pick(["status", "attr.status"]), ["FINISHED", "FAILED", "KILLED"]),
    lambda: text_test("attributes.user_id", ["ana", "bo"]),
    lambda: text_test("tags.mlflow.parentRunId", runs[:1]),
    lambda: number_test(pick(["attributes.start_time", "end_time", "attributes.created"]), times),
    lambda: list_test("attributes.run_id", runs),
    lambda: pick([text_test, list_test])(
        *pick([("datasets.name", ["iris", "wine"]), ("dataset.digest", ["d1", "d2"])])
    ),
    lambda: text_test("datasets.context", ["train", "eval"]),
]
RUN_FIELDS = [f"{kind}.`{key}`" for kind in ("metrics", "params", "tags") for key in KEYS]
RUN_FIELDS += ["start_time", "attributes.end_time", "status", "run_name", "run_id"]
compare(
    "search_runs",
    lambda run: run.info.run_id,
    250,
    lambda: {
        "experiment_ids": pick([experiments, experiments, chance.sample(experiments, 2)]),
        "filter_string": random_filter(RUN_TESTS),
        "order_by": random_order(RUN_FIELDS),
    },
)

created = [experiment.creation_time for experiment in theirs.search_experiments()]
EXPERIMENT_TESTS = [
    lambda: text_test("name", EXPERIMENTS),
    lambda: text_test(keyed(["tags"]), TEXTS),
    lambda: null_test(keyed(["tags"])),
    lambda: number_test(pick(["creation_time", "last_update_time"]), created),
]
compare(
    "search_experiments",
    lambda experiment: experiment.name,
    50,
    lambda: {
        "view_type": pick([ViewType.ACTIVE_ONLY, ViewType.ALL, ViewType.ALL, ViewType.DELETED_ONLY]),
        "filter_string": random_filter(EXPERIMENT_TESTS),
        "order_by": random_order(["name", "creation_time", "experiment_id"]),
    },
)

MODEL_TESTS = [lambda: text_test("name", MODELS), lambda: text_test(keyed(["tags", "tag"]), TEXTS)]
compare(
    "search_registered_models",
    lambda model: model.name,
    25,
    lambda: {"filter_string": random_filter(MODEL_TESTS), "order_by": [pick(["name", "name DESC"])]},
)

VERSION_TESTS = [
    *MODEL_TESTS,
    lambda: number_test("version_number", [1, 3, 4]),
    lambda: list_test("run_id", runs[:5]),
]
compare(
    "search_model_versions",
    lambda version: f"{version.name}@{version.version}",
    60,
    lambda: {
        "filter_string": random_filter(VERSION_TESTS),
        "order_by": random_order(["name", "version_number", "creation_timestamp"]) or ["name"],
    },
)

LOGGED_TESTS = [
    lambda: number_test("metrics.score", NUMBERS),
    lambda: text_test(keyed(["params", "tags"]), TEXTS, "'{}'".format),
    lambda: text_test(*pick([("name", ["model", "best"]), ("model_type", ["agent", "tree"])]), "'{}'".format),
    lambda: list_test("source_run_id", runs[:5]),
    lambda: "status = 'READY'",
]
compare(
    "search_logged_models",
    lambda model: model.model_id,
    60,
    lambda: {
        "experiment_ids": pick([experiments, chance.sample(experiments, 2)]),
        "filter_string": random_filter(LOGGED_TESTS),
        "order_by": [
            {"field_name": field, "ascending": pick([True, False])}
            for field in chance.sample(["metrics.score", "name", "creation_time"], pick([0, 1, 2]))
        ],
    },
)


def refusal(client, **arguments):
    try:
        client.search_runs(experiments, **arguments)
    except MlflowException as error:
        return error
    raise AssertionError(arguments)


for mistake, advice in [
    ({"filter_string": "metrics.lr > 1 OR metrics.lr < 0"}, "AND, which alone joins conditions, before `OR"),
    ({"filter_string": "params.lr = 0.1"}, "a text in quotes before `0.1`"),
    ({"filter_string": "params.lr > '0.1'"}, "expected =, !=, LIKE"),
    ({"filter_string": "metrics.lr = 'x'"}, "a number"),
    ({"filter_string": "tags.lr = 'x"}, "a quote is not closed"),
    ({"filter_string": "lr = '1'"}, "none of the attributes"),
    ({"filter_string": "metrix.lr = 1"}, "start with 'metrix.'"),
    ({"filter_string": "run_id IN ()"}, "a text in quotes"),
    ({"order_by": ["metrics.lr UP"]}, "ASC or DESC"),
    ({"order_by": ["metrics.lr", "metric.lr DESC"]}, "twice"),
    ({"max_results": 50_001}, "from 1 to 50000"),
    ({"page_token": "x"}, "page token"),
]:
    refusal(theirs, **mistake)
    error = refusal(ours, **mistake)
    assert (error.error_code, advice in error.message) == ("INVALID_PARAMETER_VALUE", True), error.message


def found(text, view=ViewType.ACTIVE_ONLY):
    return [run.info.run_id for run in ours.search_runs(experiments, text, view)]


# Each kind of change shows in the very next search.
live = ours.create_run("0").info.run_id
assert found("status = 'RUNNING'") == [live]
for text, change in [
    ("metrics.new = 1", lambda: ours.log_metric(live, "new", 1)),
    ("metrics.new = 2", lambda: ours.log_metric(live, "new", 2, step=1)),
    ("params.new = '1'", lambda: ours.log_param(live, "new", 1)),
    ("tags.new = ''", lambda: trainyard("runs", "tag", live, "new")),
    ("run_name = 'new'", lambda: trainyard("runs", "rename", live, "new")),
    ("status = 'KILLED' and run_name = 'new'", lambda: ours.set_terminated(live, "KILLED")),
]:
    assert found(text) == [], text
    change()
    assert found(text) == [live], text
trainyard("runs", "delete", live)
assert (found("", ViewType.DELETED_ONLY), found("params.new = '1'", ViewType.ALL)) == ([live], [])
assert found("", ViewType.ALL) == [live, *found("")]

history = ours.get_metric_history(runs[0], "score")
first = ours._tracking_client.store.get_metric_history(runs[0], "score", 1)
rest = ours._tracking_client.store.get_metric_history(runs[0], "score", 5, first.token)
assert (len(first), [*first, *rest], rest.token) == (1, list(history), None)
