openapi: 3.1.0
info:
  title: Trainyard
  version: "1"
  description: >-
    The engine's routes. `x-role` is the least role that a token needs. api.md describes the shapes, such as a run and a
    submission. Routes under /api/2.0 speak MLflow's protocol.
servers:
  - url: http://127.0.0.1:{port}
    variables: {port: {default: "0", description: "As `trainyard engine start` prints it"}}
security: [{token: []}]
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    error:
      description: Bad input (400), no valid token (401), too low a role (403), not found (404), conflict (409) or too large (413)
      content: {application/json: {schema: {type: object, properties: {error: {type: string}}}}}
    mlflow:
      description: As in MLflow's REST API
  parameters:
    alias: {name: alias, in: path, required: true, schema: {type: string}}
    digest: {name: digest, in: path, required: true, schema: {type: string}}
    channel: {name: channel, in: path, required: true, schema: {type: string}}
    endpoint: {name: endpoint, in: path, required: true, schema: {type: string}}
    file: {name: file, in: path, required: true, schema: {type: string}}
    host: {name: host, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
    model: {name: model, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    number: {name: number, in: path, required: true, schema: {type: string}}
    path: {name: path, in: path, required: true, schema: {type: string}}
    run: {name: run, in: path, required: true, schema: {type: string}}
    step: {name: step, in: path, required: true, schema: {type: string}}
    target: {name: target, in: path, required: true, schema: {type: string}}
    trigger: {name: trigger, in: path, required: true, schema: {type: string}}
paths:
  /api/v1/artifacts/batch:
    post:
      x-role: runner
      description: "Takes: Up to 64 MB of files, each as the line `DIGEST SIZE` and its bytes"
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200": {description: "`files`, their count", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/folders:
    post:
      x-role: runner
      description: "Takes: A folder's snapshot, whose files are uploaded"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The stored folder's `digest` and `size`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/missing:
    post:
      x-role: runner
      description: "Takes: `digests`; their `sizes`; a `hold`, which keeps them from `gc` until the run with that `id` starts"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "Those that the workspace lacks; 413 if they would not fit", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/{digest}:
    parameters: [$ref: "#/components/parameters/digest"]
    get:
      x-role: viewer
      description: "Takes: `?path` inside a folder"
      parameters:
        - {name: path, in: query, schema: {type: string}}
      responses:
        "200": {description: "The file", content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/error"}
    put:
      x-role: runner
      description: "Takes: A file whose SHA-256 that is"
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200": {description: "`digest`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/{digest}/columns:
    parameters: [$ref: "#/components/parameters/digest"]
    get:
      x-role: viewer
      description: "Takes: `?path`"
      parameters:
        - {name: path, in: query, schema: {type: string}}
      responses:
        "200": {description: "Each column's `type`, `missing` and histogram `counts`, with `min` and `max` or `labels`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/{digest}/graph:
    parameters: [$ref: "#/components/parameters/digest"]
    get:
      x-role: viewer
      description: "Takes: `?name`, its label"
      parameters:
        - {name: name, in: query, schema: {type: string}}
      responses:
        "200": {description: "A graph of the newest 100 versions that came from that content, and the count of all as `versions`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/{digest}/lineage:
    parameters: [$ref: "#/components/parameters/digest"]
    get:
      x-role: viewer
      responses:
        "200": {description: "The steps behind it, from the one that first made it", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/{digest}/reading:
    parameters: [$ref: "#/components/parameters/digest"]
    post:
      x-role: runner
      description: "Takes: `with`, the parameters of `table.read`; the file's `name`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The first five rows, with `warnings`; or the step's error", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/artifacts/{digest}/rows:
    parameters: [$ref: "#/components/parameters/digest"]
    get:
      x-role: viewer
      description: "Takes: `?path`, `offset`, `limit` (10,000 at most)"
      parameters:
        - {name: path, in: query, schema: {type: string}}
        - {name: offset, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "A table's `total`, `columns` and `rows`, as text or null", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/audit:
    get:
      x-role: admin
      description: "Takes: `?limit`, `before`"
      parameters:
        - {name: limit, in: query, schema: {type: string}}
        - {name: before, in: query, schema: {type: string}}
      responses:
        "200": {description: "Entries, newest first: `id`, `time`, `caller`, `role`, `method`, `path`, `status`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/caller:
    get:
      x-role: viewer
      responses:
        "200": {description: "The token's `name` and `role`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/charts:
    post:
      x-role: viewer
      description: "Takes: Curves and a range; `?format=csv` for every point"
      parameters:
        - {name: format, in: query, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "Columns", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/comparisons:
    get:
      x-role: viewer
      description: "Takes: `?versions`, `on`, `metric`, `level`, `group`, `trained=keep`"
      parameters:
        - {name: versions, in: query, schema: {type: string}}
        - {name: "on", in: query, schema: {type: string}}
        - {name: metric, in: query, schema: {type: string}}
        - {name: level, in: query, schema: {type: string}}
        - {name: group, in: query, schema: {type: string}}
        - {name: trained, in: query, schema: {type: string}}
      responses:
        "200": {description: "A comparison, or the reason why there is none", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/comparisons/tables:
    post:
      x-role: runner
      description: "Takes: A file; `?name`, `model`, and `table.read`'s parameters"
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: model, in: query, schema: {type: string}}
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200": {description: "`table`, the digest of the stored table", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/comparisons/{id}/importance:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      x-role: viewer
      description: "Takes: `?metric`"
      parameters:
        - {name: metric, in: query, schema: {type: string}}
      responses:
        "200": {description: "Permutation importance", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/comparisons/{id}/latency:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      x-role: viewer
      description: "Takes: `?again=1`"
      parameters:
        - {name: again, in: query, schema: {type: string}}
      responses:
        "200": {description: "Size and latency", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/comparisons/{id}/rows:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      x-role: viewer
      description: "Takes: `?version`, `show`, `actual`, `predicted`, `threshold`, `column`, `slice`, `offset`, `limit`"
      parameters:
        - {name: version, in: query, schema: {type: string}}
        - {name: show, in: query, schema: {type: string}}
        - {name: actual, in: query, schema: {type: string}}
        - {name: predicted, in: query, schema: {type: string}}
        - {name: threshold, in: query, schema: {type: string}}
        - {name: column, in: query, schema: {type: string}}
        - {name: slice, in: query, schema: {type: string}}
        - {name: offset, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "A page of rows", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/comparisons/{id}/slices:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      x-role: viewer
      description: "Takes: `?version`, `columns`, `metric`"
      parameters:
        - {name: version, in: query, schema: {type: string}}
        - {name: columns, in: query, schema: {type: string}}
        - {name: metric, in: query, schema: {type: string}}
      responses:
        "200": {description: "Slices, the worst regression first", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/channels:
    get:
      x-role: admin
      responses:
        "200": {description: "Channels, by name", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/channels/{channel}:
    parameters: [$ref: "#/components/parameters/channel"]
    put:
      x-role: admin
      description: "Takes: `webhook`, or `command`, a list of words; `kinds`; `path`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The channel", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    delete:
      x-role: admin
      responses:
        "200": {description: "`deleted`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/channels/{channel}/test:
    parameters: [$ref: "#/components/parameters/channel"]
    post:
      x-role: admin
      responses:
        "200": {description: "The notice that it has delivered", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/notices:
    get:
      x-role: viewer
      description: "Takes: `?limit`"
      parameters:
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "Notices, newest first", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints:
    get:
      x-role: viewer
      responses:
        "200": {description: "Endpoints, by name", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}:
    parameters: [$ref: "#/components/parameters/endpoint"]
    get:
      x-role: viewer
      responses:
        "200": {description: "The endpoint. A version's `history` has time, requests, errors, p50 and p99 for each second", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    put:
      x-role: promoter
      description: "Takes: `model` and `percent`, or `traffic`, a list of those; `settings`; `path`, a serving command's `PATH`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The endpoint and its `token`, once the change is in effect", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    delete:
      x-role: promoter
      responses:
        "200": {description: "`deleted`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/access:
    parameters: [$ref: "#/components/parameters/endpoint"]
    get:
      x-role: runner
      responses:
        "200": {description: "Its `token`, and an `example` instance", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/labels:
    parameters: [$ref: "#/components/parameters/endpoint"]
    get:
      x-role: runner
      description: "Takes: `?format=parquet`, `details=true`"
      parameters:
        - {name: format, in: query, schema: {type: string}}
        - {name: details, in: query, schema: {type: string}}
      responses:
        "200": {description: "The labelled requests, by default as CSV", content: {text/csv: {}}}
        default: {$ref: "#/components/responses/error"}
    post:
      x-role: runner
      description: "Takes: `labels`, each with `id`, `label`, `row` and `time`; `?name` makes the body a table file"
      parameters:
        - {name: name, in: query, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The counts `labels`, `unknown`, `ambiguous` and `invalid`; `examples`; `sampled`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/load-test:
    parameters: [$ref: "#/components/parameters/endpoint"]
    post:
      x-role: runner
      description: "Takes: `seconds` for each level, `request`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "Levels: `clients`, `per_second`, `errors`, `p50`, `p95`, `p99`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/manifests:
    parameters: [$ref: "#/components/parameters/endpoint"]
    post:
      x-role: promoter
      description: "Takes: `image`, `storage`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "A Kubernetes `List`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/monitoring:
    parameters: [$ref: "#/components/parameters/endpoint"]
    get:
      x-role: viewer
      description: "Takes: `?model`, another version's view"
      parameters:
        - {name: model, in: query, schema: {type: string}}
      responses:
        "200": {description: "`features` with `bins`, `training`, `live`, `earlier`, `skew` and `drift`; `scores`; `alerts`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/predictions:
    parameters: [$ref: "#/components/parameters/endpoint"]
    post:
      x-role: runner
      description: "Takes: A request to try, which is not logged"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`status`, `answer`, `seconds`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/promote:
    parameters: [$ref: "#/components/parameters/endpoint"]
    post:
      x-role: promoter
      description: "Takes: `candidate`, which makes it safe to repeat; `note`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The endpoint", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/withdraw:
    parameters: [$ref: "#/components/parameters/endpoint"]
    post:
      x-role: promoter
      description: "Takes: `candidate`, which makes it safe to repeat; `note`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The endpoint", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/rollouts:
    parameters: [$ref: "#/components/parameters/endpoint"]
    get:
      x-role: viewer
      description: "Takes: `?limit`"
      parameters:
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "Rollouts, the running one first, after judging that", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/replay:
    parameters: [$ref: "#/components/parameters/endpoint"]
    post:
      x-role: runner
      description: "Takes: `model`, `count`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`requests`, `rows`, `changed`, `errors`, `changes`, `failures`, `latency`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/endpoints/{endpoint}/requests:
    parameters: [$ref: "#/components/parameters/endpoint"]
    get:
      x-role: runner
      description: "Takes: `?limit`"
      parameters:
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "Logged requests, newest first", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/engine:
    get:
      x-role: viewer
      responses:
        "200": {description: "`pid`, `url`, `version`, `workspace`, `active_runs`, `cpus`, `cpus_in_use`, `memory`, `memory_in_use`, `gpus_in_use`, `queued_steps`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/engine/stay:
    post:
      x-role: admin
      responses:
        "200": {description: "The engine's state; it no longer leaves when idle", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/engine/stop:
    post:
      x-role: admin
      description: "Takes: `?if_idle=true`"
      parameters:
        - {name: if_idle, in: query, schema: {type: string}}
      responses:
        "200": {description: "The engine's state, or 409 if it is busy", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/engine/tracking:
    get:
      x-role: runner
      responses:
        "200": {description: "The variables for MLflow's client", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/events:
    get:
      x-role: viewer
      description: "Takes: `?run`"
      parameters:
        - {name: run, in: query, schema: {type: string}}
      responses:
        "200": {description: "Server-sent events", content: {text/event-stream: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/gc:
    post:
      x-role: admin
      description: "Takes: `older_than` in seconds, `free`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`freed`, `bytes`, and the `count` and `bytes` of the `artifacts`, `checkpoints`, `files` and `logs` that can go and of what is `kept`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/hooks/{trigger}:
    parameters: [$ref: "#/components/parameters/trigger"]
    post:
      x-role: runner
      description: "Takes: The webhook's secret or the token as the Bearer; a JSON object of up to 1 MB; an idempotency key"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The firing, without `reason`; 409 while it is paused", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/hosts:
    get:
      x-role: viewer
      responses:
        "200": {description: "Each host's latest reading, the engine's own first: `host`, `target`, `cpus`, `cpu`, `memory`, `memory_total`, `gpus`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/hosts/{host}/history:
    parameters: [$ref: "#/components/parameters/host"]
    get:
      x-role: viewer
      description: "Takes: `?seconds`"
      parameters:
        - {name: seconds, in: query, schema: {type: string}}
      responses:
        "200": {description: "`from`, `to`, and `curves` by name, as for charts", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/imports:
    post:
      x-role: runner
      description: "Takes: `folder`, `group`, `name`, and the names of its event `files`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The run's `id`, and `stored_bytes` by file", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/imports/{run}/{file}:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/file"]
    put:
      x-role: runner
      description: "Takes: An event file"
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200": {description: "New `points`, all `abandoned` ones, and `faults`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/model-archives:
    post:
      x-role: promoter
      description: "Takes: An archive as the body; `?name`"
      parameters:
        - {name: name, in: query, schema: {type: string}}
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200": {description: "The version", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/model-table:
    post:
      x-role: viewer
      description: "Takes: `?name`, `search`, `sort`, `descending`, `offset`, `limit`; `locate`, a list of `NAME@VERSION`"
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: search, in: query, schema: {type: string}}
        - {name: sort, in: query, schema: {type: string}}
        - {name: descending, in: query, schema: {type: string}}
        - {name: offset, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`versions`, `matching` (the count before paging), `positions` of the located ones", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models:
    get:
      x-role: viewer
      description: "Takes: `?name`, `search`, `sort`, `descending=true`, `offset`, `limit`"
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: search, in: query, schema: {type: string}}
        - {name: sort, in: query, schema: {type: string}}
        - {name: descending, in: query, schema: {type: string}}
        - {name: offset, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "Versions; without `sort`, by name and then newest first", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    post:
      x-role: promoter
      description: "Takes: `name`; `files` (a tree of uploaded files) and `from`, or `run`, `step` and `port`; `metrics`, `evaluation` (a tree), `aliases`, `description`, `labels`; a cause"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The version", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}:
    parameters: [$ref: "#/components/parameters/model"]
    delete:
      x-role: promoter
      description: "Takes: A cause. `:model` must have a number"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`deleted`; 409 if it is in use or the only one", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    get:
      x-role: viewer
      responses:
        "200": {description: "The version, with `evaluations` (`digest`, `table`, `metrics`, `created`), `schema` (`kind`, `task`, `target`, `inputs`) and `used_by`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    patch:
      x-role: runner
      description: "Takes: `description`, `labels` (null removes one)"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The version", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/allow:
    parameters: [$ref: "#/components/parameters/model"]
    post:
      x-role: promoter
      description: "Takes: A cause"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`name`, `version`, `was_blocked`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/aliases/{alias}:
    parameters: [$ref: "#/components/parameters/model", $ref: "#/components/parameters/alias"]
    put:
      x-role: runner
      description: "Takes: A cause; `from`, the number that has the alias now, or null"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The version; 409 if `from` is given and no longer true", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/archive:
    parameters: [$ref: "#/components/parameters/model"]
    post:
      x-role: viewer
      description: "Takes: `?samples`, a number of rows; `?all_files=true`"
      parameters:
        - {name: samples, in: query, schema: {type: string}}
        - {name: all_files, in: query, schema: {type: string}}
      responses:
        "200": {description: "A `.tar.gz`", content: {application/gzip: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/difference:
    parameters: [$ref: "#/components/parameters/model"]
    get:
      x-role: viewer
      description: "Takes: `?baseline`, a version"
      parameters:
        - {name: baseline, in: query, schema: {type: string}}
      responses:
        "200": {description: "The two pipelines as one graph", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/evaluations:
    parameters: [$ref: "#/components/parameters/model"]
    post:
      x-role: runner
      description: "Takes: `table` or `predictions` or both, as digests; `with`, as for `predictions.evaluate`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`model`, `evaluation`, `rows`, `metrics`, `positive`, `warnings`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/graph:
    parameters: [$ref: "#/components/parameters/model"]
    get:
      x-role: viewer
      responses:
        "200": {description: "A graph of its data, code, steps and run, and of the versions that were made from it", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/lineage:
    parameters: [$ref: "#/components/parameters/model"]
    get:
      x-role: viewer
      responses:
        "200": {description: "The steps behind it, nearest first, with the `paths` of their files; empty for a folder", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/models/{model}/predictions:
    parameters: [$ref: "#/components/parameters/model"]
    post:
      x-role: runner
      description: "Takes: A table file as the body; `?name` for messages, and `table.read`'s parameters. `?artifact` names a stored table in place of the body"
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: artifact, in: query, schema: {type: string}}
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200": {description: "CSV", content: {text/csv: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/plans:
    post:
      x-role: runner
      description: "Takes: A submission"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`steps`: each with `cached`, `reason`, `last_seconds`, `outputs` if cached, and `skipped` if its condition is false", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/protected-aliases:
    get:
      x-role: viewer
      responses:
        "200": {description: "The protected aliases, as `MODEL@ALIAS`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/registered-models:
    get:
      x-role: viewer
      responses:
        "200": {description: "Models by name", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/registered-models/{name}:
    parameters: [$ref: "#/components/parameters/name"]
    delete:
      x-role: promoter
      description: "Takes: A cause"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`deleted`; 409 if a version is in use", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    get:
      x-role: viewer
      responses:
        "200": {description: "`name`, `description`, `labels`, `created`, `versions` (a count), `aliases` (each with its number)", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    patch:
      x-role: runner
      description: "Takes: `description`, `labels`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The model", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/registered-models/{name}/aliases/{alias}:
    parameters: [$ref: "#/components/parameters/name", $ref: "#/components/parameters/alias"]
    delete:
      x-role: runner
      description: "Takes: A cause"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The model", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    get:
      x-role: viewer
      description: "Takes: `?at`, in seconds since 1970; else now"
      parameters:
        - {name: at, in: query, schema: {type: string}}
      responses:
        "200": {description: "`version` (null if none had it), `deleted`, and the entry of the last `change`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/registered-models/{name}/aliases/{alias}/protection:
    parameters: [$ref: "#/components/parameters/name", $ref: "#/components/parameters/alias"]
    delete:
      x-role: admin
      responses:
        "200": {description: "The protected aliases, without this one", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    put:
      x-role: admin
      responses:
        "200": {description: "The protected aliases, with this one", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/registered-models/{name}/aliases/{alias}/rollback:
    parameters: [$ref: "#/components/parameters/name", $ref: "#/components/parameters/alias"]
    post:
      x-role: runner
      description: "Takes: A cause; `from`, the number that has the alias now, which makes it safe to repeat"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The version that has it now", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/registered-models/{name}/history:
    parameters: [$ref: "#/components/parameters/name"]
    get:
      x-role: viewer
      description: "Takes: `?alias`, `limit`, `before` (an `id`)"
      parameters:
        - {name: alias, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: string}}
        - {name: before, in: query, schema: {type: string}}
      responses:
        "200": {description: "Entries, newest first", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/registered-models/{name}/metrics:
    parameters: [$ref: "#/components/parameters/name"]
    get:
      x-role: viewer
      description: "Takes: `?metric`, `?tables`"
      parameters:
        - {name: metric, in: query, schema: {type: string}}
        - {name: tables, in: query, schema: {type: boolean}}
      responses:
        "200": {description: "`[[version, value]]`, with `tables=true` also the digest of the test rows; without `metric`, the metrics' names", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/run-table:
    post:
      x-role: viewer
      description: "Takes: `filter`, `columns`, `sort`, `descending`, `limit`; `?format=csv`"
      parameters:
        - {name: format, in: query, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`rows` (runs with `values` and a count of `alerts`), `matching`, `total`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/run-table/columns:
    get:
      x-role: viewer
      responses:
        "200": {description: "The `params` and `metrics` of the latest 200 runs, and as `with_best` the metrics whose direction is known", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs:
    get:
      x-role: viewer
      description: "Takes: `?limit`, `offset`, `steps=true`"
      parameters:
        - {name: limit, in: query, schema: {type: string}}
        - {name: offset, in: query, schema: {type: string}}
        - {name: steps, in: query, schema: {type: string}}
      responses:
        "200": {description: "Runs, newest first", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    post:
      x-role: runner
      description: "Takes: A submission"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The run, without `steps`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}:
    parameters: [$ref: "#/components/parameters/run"]
    delete:
      x-role: admin
      responses:
        "200": {description: "The run as it was, or 409", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    get:
      x-role: viewer
      responses:
        "200": {description: "A run", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    patch:
      x-role: runner
      description: "Takes: `name`, `note`, `tags` (null removes one)"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The run, without `steps`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/cancel:
    parameters: [$ref: "#/components/parameters/run"]
    post:
      x-role: runner
      responses:
        "200": {description: "The run, which may still be stopping", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/difference:
    parameters: [$ref: "#/components/parameters/run"]
    get:
      x-role: viewer
      description: "Takes: `?baseline`, a run"
      parameters:
        - {name: baseline, in: query, schema: {type: string}}
      responses:
        "200": {description: "`baseline`, `run`, how many `files` of code were compared, and their `changes`, each with `name`, `steps`, the short digests `before` and `after`, and for text `lines`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/details:
    parameters: [$ref: "#/components/parameters/run"]
    get:
      x-role: viewer
      responses:
        "200": {description: "All `params`, `alerts`, `usage`, and each step's `attempts`, logged `files` and `gpus`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/series:
    parameters: [$ref: "#/components/parameters/run"]
    get:
      x-role: viewer
      responses:
        "200": {description: "For each `step` and `rank`: the series' `names`, and its `gpus`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/attempts:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step"]
    get:
      x-role: viewer
      responses:
        "200": {description: "Each attempt's `number`, `state`, `reason`, times, granted `gpus`, `target`, `nodes`, and `log_sizes` by rank", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/batches/{number}:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step", $ref: "#/components/parameters/number"]
    get:
      x-role: viewer
      responses:
        "200": {description: "The `rows` (from 0), `columns` and `values` of a built-in network's batch at that training step", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/files:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step"]
    get:
      x-role: viewer
      responses:
        "200": {description: "`folder`, and the `files` that the step left", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/file:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step"]
    get:
      x-role: viewer
      description: "Takes: `?path`"
      parameters:
        - {name: path, in: query, required: true, schema: {type: string}}
      responses:
        "200": {description: "One of those files, as bytes", content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/log:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step"]
    get:
      x-role: viewer
      description: "Takes: `?attempt`, `rank`, `offset`, `limit`"
      parameters:
        - {name: attempt, in: query, schema: {type: string}}
        - {name: rank, in: query, schema: {type: string}}
        - {name: offset, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "Up to 4 MB of the log, as bytes", content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/log/lines:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step"]
    get:
      x-role: viewer
      description: "Takes: `?attempt`, `rank`, `count`, and `first` or `time`; else the last ones"
      parameters:
        - {name: attempt, in: query, schema: {type: string}}
        - {name: rank, in: query, schema: {type: string}}
        - {name: count, in: query, schema: {type: string}}
        - {name: first, in: query, schema: {type: string}}
        - {name: time, in: query, schema: {type: string}}
      responses:
        "200": {description: "`total`, `first`, `lines`, and the `line` at that time", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/log/matches:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step"]
    get:
      x-role: viewer
      description: "Takes: `?attempt`, `rank`, `text`"
      parameters:
        - {name: attempt, in: query, schema: {type: string}}
        - {name: rank, in: query, schema: {type: string}}
        - {name: text, in: query, schema: {type: string}}
      responses:
        "200": {description: "`count`, and the first 100,000 `lines`, numbered from 0", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/steps/{step}/metrics:
    parameters: [$ref: "#/components/parameters/run", $ref: "#/components/parameters/step"]
    get:
      x-role: viewer
      description: "Takes: `?name`, `attempt`, `rank`, `buckets`, `abandoned=true`"
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: attempt, in: query, schema: {type: string}}
        - {name: rank, in: query, schema: {type: string}}
        - {name: buckets, in: query, schema: {type: string}}
        - {name: abandoned, in: query, schema: {type: string}}
      responses:
        "200": {description: "`[{step, time, value}]`, or `[{step, min, max}]` with `nan` where a bucket has any", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/studies:
    parameters: [$ref: "#/components/parameters/run"]
    get:
      x-role: viewer
      responses:
        "200": {description: "The summaries of one run's studies, once they have begun", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/study:
    parameters: [$ref: "#/components/parameters/run"]
    get:
      x-role: viewer
      description: "Takes: `?step`, `curves`, `format`"
      parameters:
        - {name: step, in: query, schema: {type: string}}
        - {name: curves, in: query, schema: {type: string}}
        - {name: format, in: query, schema: {type: string}}
      responses:
        "200": {description: "A summary with `trials`. `step` picks among several studies, `curves=true` adds curves, and `format=csv` gives the trials as CSV", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/runs/{run}/submission:
    parameters: [$ref: "#/components/parameters/run"]
    get:
      x-role: viewer
      responses:
        "200": {description: "What was submitted, without `environment`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/secrets:
    get:
      x-role: runner
      responses:
        "200": {description: "The secrets' names", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/secrets/{name}:
    parameters: [$ref: "#/components/parameters/name"]
    delete:
      x-role: admin
      responses:
        "200": {description: "The secrets' names", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    put:
      x-role: admin
      description: "Takes: `value`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The secrets' names", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/settings:
    get:
      x-role: viewer
      responses:
        "200": {description: "All settings", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    patch:
      x-role: admin
      description: "Takes: Settings by name"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "All settings", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/studies:
    get:
      x-role: viewer
      description: "Takes: `?limit`"
      parameters:
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "Summaries, newest first; `limit` is 100 unless given", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/targets:
    get:
      x-role: viewer
      description: "Takes: `?watch=true` keeps `summary`, `problem` and the hosts' readings fresh for 10 s"
      parameters:
        - {name: watch, in: query, schema: {type: string}}
      responses:
        "200": {description: "Targets: `name`, `kind`, `settings`, `drained`, `running`, `waiting`, `summary`, `problem`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/targets/{target}:
    parameters: [$ref: "#/components/parameters/target"]
    delete:
      x-role: admin
      responses:
        "200": {description: "`removed`, or 409 while steps use it", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    put:
      x-role: admin
      description: "Takes: `kind`, and `settings` named as the flags of `targets add`"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The target, or 409 while steps use it", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/targets/{target}/drain:
    parameters: [$ref: "#/components/parameters/target"]
    post:
      x-role: admin
      responses:
        "200": {description: "The target, which starts no more steps", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/targets/{target}/resume:
    parameters: [$ref: "#/components/parameters/target"]
    post:
      x-role: admin
      responses:
        "200": {description: "The target, which starts steps again", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/targets/{target}/test:
    parameters: [$ref: "#/components/parameters/target"]
    post:
      x-role: runner
      parameters:
        - {name: nodes, in: query, schema: {type: integer}}
        - {name: gpus, in: query, schema: {type: integer}}
      responses:
        "200": {description: "`ok`, and `checks` with `name`, `ok` and `detail`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/tokens:
    get:
      x-role: admin
      responses:
        "200": {description: "Named tokens: `name`, `role`, `created`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/tokens/{name}:
    parameters: [$ref: "#/components/parameters/name"]
    delete:
      x-role: admin
      responses:
        "200": {description: "The tokens that are left", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    put:
      x-role: admin
      description: "Takes: `role`; `token`, 64 random hexadecimal digits, makes it safe to repeat"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "`name`, `role`, `token`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers:
    get:
      x-role: viewer
      responses:
        "200": {description: "Triggers, by name", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    post:
      x-role: admin
      description: "Takes: A definition, `paused`, and an `id` of 16 hexadecimal digits that makes it safe to repeat"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The trigger; for a webhook, with its `secret`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers/{trigger}:
    parameters: [$ref: "#/components/parameters/trigger"]
    delete:
      x-role: admin
      responses:
        "200": {description: "The trigger as it was", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    get:
      x-role: viewer
      responses:
        "200": {description: "The trigger", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    put:
      x-role: admin
      description: "Takes: A whole definition"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The trigger; with a `secret` if it has become a webhook", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers/{trigger}/drop:
    parameters: [$ref: "#/components/parameters/trigger"]
    post:
      x-role: runner
      description: "Takes: `?firing`, else all that wait or failed"
      parameters:
        - {name: firing, in: query, schema: {type: string}}
      responses:
        "200": {description: "`count`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers/{trigger}/firings:
    parameters: [$ref: "#/components/parameters/trigger"]
    get:
      x-role: viewer
      description: "Takes: `?limit` (100; at most 10,000), `offset`"
      parameters:
        - {name: limit, in: query, schema: {type: string}}
      responses:
        "200": {description: "Firings, newest first", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
    post:
      x-role: runner
      description: "Takes: The event's `values`; an idempotency key"
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "A firing, started by hand", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers/{trigger}/pause:
    parameters: [$ref: "#/components/parameters/trigger"]
    post:
      x-role: runner
      responses:
        "200": {description: "The trigger", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers/{trigger}/resume:
    parameters: [$ref: "#/components/parameters/trigger"]
    post:
      x-role: runner
      responses:
        "200": {description: "The trigger", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers/{trigger}/retry:
    parameters: [$ref: "#/components/parameters/trigger"]
    post:
      x-role: runner
      description: "Takes: `?firing`, else all that failed"
      parameters:
        - {name: firing, in: query, schema: {type: string}}
      responses:
        "200": {description: "`count`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/v1/triggers/{trigger}/secret:
    parameters: [$ref: "#/components/parameters/trigger"]
    post:
      x-role: admin
      responses:
        "200": {description: "The trigger, with a new `secret`", content: {application/json: {}}}
        default: {$ref: "#/components/responses/error"}
  /api/2.0/mlflow-artifacts/artifacts:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow-artifacts/artifacts/{path}:
    parameters: [$ref: "#/components/parameters/path"]
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
    put: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/experiments/create:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/experiments/get:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/experiments/get-by-name:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/logged-models:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/logged-models/search:
    post: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/logged-models/{model}:
    parameters: [$ref: "#/components/parameters/model"]
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
    patch: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/logged-models/{model}/params:
    parameters: [$ref: "#/components/parameters/model"]
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/logged-models/{model}/tags:
    parameters: [$ref: "#/components/parameters/model"]
    patch: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/metrics/get-history:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/create:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/delete:
    delete: {x-role: promoter, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/delete-tag:
    delete: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/get:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/get-download-uri:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/search:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/set-tag:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/model-versions/update:
    patch: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/alias:
    delete: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/create:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/delete:
    delete: {x-role: promoter, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/delete-tag:
    delete: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/get:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/get-latest-versions:
    post: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/search:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/set-tag:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/registered-models/update:
    patch: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/create:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/delete-tag:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/get:
    get: {x-role: viewer, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/log-batch:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/log-inputs:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/log-metric:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/log-model:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/log-parameter:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/outputs:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/set-tag:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
  /api/2.0/mlflow/runs/update:
    post: {x-role: runner, responses: {default: {$ref: "#/components/responses/mlflow"}}}
