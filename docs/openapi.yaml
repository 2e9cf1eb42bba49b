# Generated from core/contract/ by `tests/server/openapi.sh build write`.
openapi: 3.1.0
info: {description: '`x-role` is the least role that a token needs. api.md explains the fields.', title: Trainyard, version: '1'}
servers:
- url: http://127.0.0.1:{port}
  variables:
    port: {default: '0', description: As `trainyard engine start` prints it}
security:
- token: []
paths:
  /api/2.0/mlflow-artifacts/artifacts:
    get:
      operationId: get_api_2_0_mlflow_artifacts_artifacts
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow-artifacts/artifacts/{path}:
    get:
      operationId: get_api_2_0_mlflow_artifacts_artifacts_path
      parameters:
      - in: path
        name: path
        required: true
        schema: {type: string}
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
    put:
      operationId: put_api_2_0_mlflow_artifacts_artifacts_path
      parameters:
      - in: path
        name: path
        required: true
        schema: {type: string}
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/experiments/create:
    post:
      operationId: post_api_2_0_mlflow_experiments_create
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/experiments/delete-experiment-tag:
    post:
      operationId: post_api_2_0_mlflow_experiments_delete_experiment_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/experiments/get:
    get:
      operationId: get_api_2_0_mlflow_experiments_get
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/experiments/get-by-name:
    get:
      operationId: get_api_2_0_mlflow_experiments_get_by_name
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/experiments/search:
    get:
      operationId: get_api_2_0_mlflow_experiments_search
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
    post:
      operationId: post_api_2_0_mlflow_experiments_search
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/experiments/set-experiment-tag:
    post:
      operationId: post_api_2_0_mlflow_experiments_set_experiment_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/logged-models:
    post:
      operationId: post_api_2_0_mlflow_logged_models
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/logged-models/search:
    post:
      operationId: post_api_2_0_mlflow_logged_models_search
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/logged-models/{model}:
    get:
      operationId: get_api_2_0_mlflow_logged_models_model
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
    patch:
      operationId: patch_api_2_0_mlflow_logged_models_model
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/logged-models/{model}/params:
    post:
      operationId: post_api_2_0_mlflow_logged_models_model_params
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/logged-models/{model}/tags:
    patch:
      operationId: patch_api_2_0_mlflow_logged_models_model_tags
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/metrics/get-history:
    get:
      operationId: get_api_2_0_mlflow_metrics_get_history
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/model-versions/create:
    post:
      operationId: post_api_2_0_mlflow_model_versions_create
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/model-versions/delete:
    delete:
      operationId: delete_api_2_0_mlflow_model_versions_delete
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: promoter
  /api/2.0/mlflow/model-versions/delete-tag:
    delete:
      operationId: delete_api_2_0_mlflow_model_versions_delete_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/model-versions/get:
    get:
      operationId: get_api_2_0_mlflow_model_versions_get
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/model-versions/get-download-uri:
    get:
      operationId: get_api_2_0_mlflow_model_versions_get_download_uri
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/model-versions/search:
    get:
      operationId: get_api_2_0_mlflow_model_versions_search
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/model-versions/set-tag:
    post:
      operationId: post_api_2_0_mlflow_model_versions_set_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/model-versions/update:
    patch:
      operationId: patch_api_2_0_mlflow_model_versions_update
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/registered-models/alias:
    delete:
      operationId: delete_api_2_0_mlflow_registered_models_alias
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
    get:
      operationId: get_api_2_0_mlflow_registered_models_alias
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
    post:
      operationId: post_api_2_0_mlflow_registered_models_alias
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/registered-models/create:
    post:
      operationId: post_api_2_0_mlflow_registered_models_create
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/registered-models/delete:
    delete:
      operationId: delete_api_2_0_mlflow_registered_models_delete
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: promoter
  /api/2.0/mlflow/registered-models/delete-tag:
    delete:
      operationId: delete_api_2_0_mlflow_registered_models_delete_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/registered-models/get:
    get:
      operationId: get_api_2_0_mlflow_registered_models_get
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/registered-models/get-latest-versions:
    post:
      operationId: post_api_2_0_mlflow_registered_models_get_latest_versions
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/registered-models/search:
    get:
      operationId: get_api_2_0_mlflow_registered_models_search
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/registered-models/set-tag:
    post:
      operationId: post_api_2_0_mlflow_registered_models_set_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/registered-models/update:
    patch:
      operationId: patch_api_2_0_mlflow_registered_models_update
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/create:
    post:
      operationId: post_api_2_0_mlflow_runs_create
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/delete-tag:
    post:
      operationId: post_api_2_0_mlflow_runs_delete_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/get:
    get:
      operationId: get_api_2_0_mlflow_runs_get
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/runs/log-batch:
    post:
      operationId: post_api_2_0_mlflow_runs_log_batch
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/log-inputs:
    post:
      operationId: post_api_2_0_mlflow_runs_log_inputs
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/log-metric:
    post:
      operationId: post_api_2_0_mlflow_runs_log_metric
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/log-model:
    post:
      operationId: post_api_2_0_mlflow_runs_log_model
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/log-parameter:
    post:
      operationId: post_api_2_0_mlflow_runs_log_parameter
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/outputs:
    post:
      operationId: post_api_2_0_mlflow_runs_outputs
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/search:
    post:
      operationId: post_api_2_0_mlflow_runs_search
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: viewer
  /api/2.0/mlflow/runs/set-tag:
    post:
      operationId: post_api_2_0_mlflow_runs_set_tag
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/2.0/mlflow/runs/update:
    post:
      operationId: post_api_2_0_mlflow_runs_update
      responses:
        default: {description: As in MLflow's REST API}
      tags: [mlflow]
      x-role: runner
  /api/v1/artifacts/batch:
    post:
      operationId: post_artifacts_batch
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/UploadedBatch'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Stores many small files
      x-role: runner
  /api/v1/artifacts/folders:
    post:
      operationId: post_artifacts_folders
      requestBody:
        content:
          application/json:
            schema: {}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AssembledFolder'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Stores a folder of uploaded files
      x-role: runner
  /api/v1/artifacts/missing:
    post:
      operationId: post_artifacts_missing
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WantedArtifacts'}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {type: string}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The digests that the workspace lacks
      x-role: runner
  /api/v1/artifacts/{digest}:
    get:
      operationId: get_artifacts_digest
      parameters:
      - in: path
        name: digest
        required: true
        schema: {type: string}
      - in: query
        name: path
        schema: {type: string}
      responses:
        '200':
          content:
            application/octet-stream:
              schema: {format: binary, type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A stored file
      x-role: viewer
    put:
      operationId: put_artifacts_digest
      parameters:
      - in: path
        name: digest
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/UploadedArtifact'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Stores a file
      x-role: runner
  /api/v1/artifacts/{digest}/columns:
    get:
      operationId: get_artifacts_digest_columns
      parameters:
      - in: path
        name: digest
        required: true
        schema: {type: string}
      - in: query
        name: path
        schema: {type: string}
      - in: query
        name: target
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/PreviewHistogram'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A histogram of each column of a stored table
      x-role: viewer
  /api/v1/artifacts/{digest}/graph:
    get:
      operationId: get_artifacts_digest_graph
      parameters:
      - in: path
        name: digest
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LineageGraph'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A graph of the newest 100 versions that came from some content
      x-role: viewer
  /api/v1/artifacts/{digest}/lineage:
    get:
      operationId: get_artifacts_digest_lineage
      parameters:
      - in: path
        name: digest
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/LineageStep'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The steps behind an artifact, nearest first
      x-role: viewer
  /api/v1/artifacts/{digest}/reading:
    post:
      operationId: post_artifacts_digest_reading
      parameters:
      - in: path
        name: digest
        required: true
        schema: {type: string}
      - in: query
        name: path
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReadingOptions'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TriedReading'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Reads a stored file as table.read would
      x-role: runner
  /api/v1/artifacts/{digest}/rows:
    get:
      operationId: get_artifacts_digest_rows
      parameters:
      - in: path
        name: digest
        required: true
        schema: {type: string}
      - in: query
        name: path
        schema: {type: string}
      - in: query
        name: offset
        schema: {minimum: 0, type: integer}
      - in: query
        name: limit
        schema: {maximum: 10000, minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PreviewPage'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Rows of a stored table, as text
      x-role: viewer
  /api/v1/audit:
    get:
      operationId: get_audit
      parameters:
      - in: query
        name: limit
        schema: {minimum: 1, type: integer}
      - in: query
        name: before
        schema: {minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/AuditEntry'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists changes and refusals, newest first
      x-role: admin
  /api/v1/boards:
    get:
      operationId: get_boards
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/BoardRevision'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The latest revision of each board, by name
      x-role: viewer
  /api/v1/boards/{board}:
    delete:
      operationId: delete_boards_board
      parameters:
      - in: path
        name: board
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Board'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes a board with its revisions
      x-role: admin
    get:
      operationId: get_boards_board
      parameters:
      - in: path
        name: board
        required: true
        schema: {type: string}
      - in: query
        name: revision
        schema: {minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Board'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A board's layout and revisions
      x-role: viewer
    put:
      operationId: put_boards_board
      parameters:
      - in: path
        name: board
        required: true
        schema: {type: string}
      - in: query
        name: after
        schema: {minimum: 0, type: integer}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BoardLayout'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Board'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Saves a layout as a board's next revision
      x-role: runner
  /api/v1/buckets:
    get:
      operationId: get_buckets
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/BucketEntry'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists what gs:// names mean
      x-role: viewer
  /api/v1/buckets/{bucket}:
    put:
      operationId: put_buckets_bucket
      parameters:
      - in: path
        name: bucket
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BucketTarget'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BucketEntry'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lets a name stand for a real bucket
      x-role: admin
  /api/v1/buckets/{bucket}/object:
    delete:
      operationId: delete_buckets_bucket_object
      parameters:
      - in: path
        name: bucket
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes an object
      x-role: runner
    get:
      operationId: get_buckets_bucket_object
      parameters:
      - in: path
        name: bucket
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      responses:
        '200':
          content:
            application/octet-stream:
              schema: {format: binary, type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: An object's content
      x-role: viewer
    put:
      operationId: put_buckets_bucket_object
      parameters:
      - in: path
        name: bucket
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      - in: query
        name: draft
        schema: {type: string}
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BucketObject'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Stores an object
      x-role: runner
  /api/v1/buckets/{bucket}/objects:
    get:
      operationId: get_buckets_bucket_objects
      parameters:
      - in: path
        name: bucket
        required: true
        schema: {type: string}
      - in: query
        name: prefix
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/BucketObject'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists a bucket's objects by name
      x-role: viewer
  /api/v1/caller:
    get:
      operationId: get_caller
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CallerIdentity'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The name and role of the request's token
      x-role: viewer
  /api/v1/channels:
    get:
      operationId: get_channels
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Channel'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists channels, by name
      x-role: admin
  /api/v1/channels/{channel}:
    delete:
      operationId: delete_channels_channel
      parameters:
      - in: path
        name: channel
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeletedChannel'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes a channel
      x-role: admin
    put:
      operationId: put_channels_channel
      parameters:
      - in: path
        name: channel
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChannelSettings'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Channel'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Adds a channel, or replaces it
      x-role: admin
  /api/v1/channels/{channel}/test:
    post:
      operationId: post_channels_channel_test
      parameters:
      - in: path
        name: channel
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Notice'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Delivers a test notice
      x-role: admin
  /api/v1/charts:
    post:
      description: 'With `format=csv`: Every point of the curves, as CSV.'
      operationId: post_charts
      parameters:
      - in: query
        name: format
        schema:
          enum: [csv]
          type: string
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChartRequest'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ChartData'}
            text/csv:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Reduces curves to a chart's columns
      x-role: viewer
  /api/v1/comparisons:
    get:
      operationId: get_comparisons
      parameters:
      - explode: false
        in: query
        name: versions
        schema:
          items: {type: string}
          type: array
      - in: query
        name: 'on'
        schema: {type: string}
      - in: query
        name: metric
        schema: {type: string}
      - in: query
        name: level
        schema: {type: number}
      - explode: false
        in: query
        name: group
        schema:
          items: {type: string}
          type: array
      - in: query
        name: trained
        schema:
          enum: [keep]
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                oneOf:
                - {$ref: '#/components/schemas/Comparison'}
                - {$ref: '#/components/schemas/DifferentRows'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Compares versions on the same rows, or says why it cannot
      x-role: viewer
  /api/v1/comparisons/tables:
    post:
      operationId: post_comparisons_tables
      parameters:
      - in: query
        name: name
        schema: {type: string}
      - in: query
        name: model
        schema: {type: string}
      - in: query
        name: read_options
        schema:
          additionalProperties: {type: string}
          type: object
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LabelledTable'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Stores a file as a table to compare or evaluate on
      x-role: runner
  /api/v1/comparisons/{id}/explanation:
    get:
      operationId: get_comparisons_id_explanation
      parameters:
      - in: path
        name: id
        required: true
        schema: {type: string}
      - in: query
        name: row
        schema: {minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ComparedExplanations'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: What each column adds to one row's prediction
      x-role: viewer
  /api/v1/comparisons/{id}/importance:
    get:
      operationId: get_comparisons_id_importance
      parameters:
      - in: path
        name: id
        required: true
        schema: {type: string}
      - in: query
        name: metric
        schema: {type: string}
      - in: query
        name: again
        schema: {maximum: 1, minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ComparedImportance'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The compared versions' permutation importance
      x-role: viewer
  /api/v1/comparisons/{id}/latency:
    get:
      operationId: get_comparisons_id_latency
      parameters:
      - in: path
        name: id
        required: true
        schema: {type: string}
      - in: query
        name: metric
        schema: {type: string}
      - in: query
        name: again
        schema: {maximum: 1, minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ComparedLatency'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The compared versions' size and latency
      x-role: viewer
  /api/v1/comparisons/{id}/rows:
    get:
      operationId: get_comparisons_id_rows
      parameters:
      - in: path
        name: id
        required: true
        schema: {type: string}
      - in: query
        name: version
        schema: {minimum: 0, type: integer}
      - in: query
        name: show
        schema:
          enum: [all, fixed, broken, wrong]
          type: string
      - in: query
        name: actual
        schema: {type: string}
      - in: query
        name: predicted
        schema: {type: string}
      - in: query
        name: threshold
        schema: {type: number}
      - in: query
        name: column
        schema: {type: string}
      - in: query
        name: slice
        schema: {minimum: 0, type: integer}
      - in: query
        name: offset
        schema: {minimum: 0, type: integer}
      - in: query
        name: limit
        schema: {maximum: 1000, minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ComparedRows'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A page of a comparison's rows
      x-role: viewer
  /api/v1/comparisons/{id}/slices:
    get:
      operationId: get_comparisons_id_slices
      parameters:
      - in: path
        name: id
        required: true
        schema: {type: string}
      - in: query
        name: version
        schema: {minimum: 0, type: integer}
      - explode: false
        in: query
        name: columns
        schema:
          items: {type: string}
          type: array
      - in: query
        name: metric
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ComparedSlices'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A comparison by slice, the worst regression first
      x-role: viewer
  /api/v1/compute:
    get:
      operationId: get_compute
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ComputeStatus'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Every GPU with its holders and its troubles, and the queue
      x-role: viewer
  /api/v1/endpoints:
    get:
      operationId: get_endpoints
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Endpoint'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists endpoints by name
      x-role: viewer
  /api/v1/endpoints/{endpoint}:
    delete:
      operationId: delete_endpoints_endpoint
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeletedEndpoint'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes an endpoint with its logs
      x-role: promoter
    get:
      operationId: get_endpoints_endpoint
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Endpoint'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: An endpoint, with the recent traffic of its versions
      x-role: viewer
    put:
      operationId: put_endpoints_endpoint
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DeployRequest'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Endpoint'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Creates or changes an endpoint, and answers once that is in effect
      x-role: promoter
  /api/v1/endpoints/{endpoint}/access:
    get:
      operationId: get_endpoints_endpoint_access
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EndpointAccess'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: An endpoint's token, and an example instance
      x-role: runner
  /api/v1/endpoints/{endpoint}/chat:
    post:
      operationId: post_endpoints_endpoint_chat
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Conversation'}
      responses:
        '200':
          content:
            text/event-stream:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Streams a language model's answer as OpenAI's chunks, without logging it
      x-role: runner
  /api/v1/endpoints/{endpoint}/labels:
    get:
      description: 'With `format=parquet`: The labelled requests as Parquet.'
      operationId: get_endpoints_endpoint_labels
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      - in: query
        name: details
        schema: {type: boolean}
      - in: query
        name: format
        schema:
          enum: [parquet]
          type: string
      responses:
        '200':
          content:
            application/vnd.apache.parquet:
              schema: {format: binary, type: string}
            text/csv:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The labelled requests as CSV
      x-role: runner
    post:
      description: 'With `name`: Takes the labels from a table file.'
      operationId: post_endpoints_endpoint_labels
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LateLabels'}
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LabelReceipt'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Adds the true answers to logged requests
      x-role: runner
  /api/v1/endpoints/{endpoint}/load-test:
    post:
      operationId: post_endpoints_endpoint_load_test
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LoadTestOptions'}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/LoadLevel'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Measures throughput and latency with 1 to 32 clients
      x-role: runner
  /api/v1/endpoints/{endpoint}/manifests:
    post:
      operationId: post_endpoints_endpoint_manifests
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/KubernetesOptions'}
      responses:
        '200':
          content:
            application/json:
              schema: {}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A Kubernetes List that serves the same
      x-role: promoter
  /api/v1/endpoints/{endpoint}/monitoring:
    get:
      operationId: get_endpoints_endpoint_monitoring
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      - in: query
        name: model
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MonitoringReport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Skew, drift, live scores and alerts
      x-role: viewer
  /api/v1/endpoints/{endpoint}/predictions:
    post:
      operationId: post_endpoints_endpoint_predictions
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: {}
              type: object
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EndpointReply'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Sends one request, which is not logged
      x-role: runner
  /api/v1/endpoints/{endpoint}/promote:
    post:
      operationId: post_endpoints_endpoint_promote
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DecisionRequest'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Endpoint'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Gives the rollout's candidate all the traffic, and its aliases
      x-role: promoter
  /api/v1/endpoints/{endpoint}/replay:
    post:
      operationId: post_endpoints_endpoint_replay
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReplayOptions'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ReplayReport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Sends logged requests through another version, and compares the answers
      x-role: runner
  /api/v1/endpoints/{endpoint}/requests:
    get:
      operationId: get_endpoints_endpoint_requests
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      - in: query
        name: limit
        schema: {maximum: 10000, minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/LoggedRequest'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists logged requests, newest first
      x-role: runner
  /api/v1/endpoints/{endpoint}/rollouts:
    get:
      operationId: get_endpoints_endpoint_rollouts
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      - in: query
        name: limit
        schema: {maximum: 10000, minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Rollout'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Judges the running rollout, and lists it before the earlier ones
      x-role: viewer
  /api/v1/endpoints/{endpoint}/withdraw:
    post:
      operationId: post_endpoints_endpoint_withdraw
      parameters:
      - in: path
        name: endpoint
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DecisionRequest'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Endpoint'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Ends the rollout, and blocks its candidate
      x-role: promoter
  /api/v1/engine:
    get:
      operationId: get_engine
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EngineStatus'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The engine's version and load
      x-role: viewer
  /api/v1/engine/stay:
    post:
      operationId: post_engine_stay
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EngineStatus'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Keeps the engine running when it is idle
      x-role: admin
  /api/v1/engine/stop:
    post:
      operationId: post_engine_stop
      parameters:
      - in: query
        name: if_idle
        schema: {type: boolean}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EngineStatus'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Stops the engine. Running steps go on
      x-role: admin
  /api/v1/engine/tracking:
    get:
      operationId: get_engine_tracking
      responses:
        '200':
          content:
            application/json:
              schema:
                additionalProperties: {type: string}
                type: object
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The variables that point MLflow's client here
      x-role: runner
  /api/v1/events:
    get:
      operationId: get_events
      parameters:
      - in: query
        name: run
        schema: {type: string}
      responses:
        '200':
          content:
            text/event-stream:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Server-sent events, each an Event
      x-role: viewer
  /api/v1/gc:
    post:
      operationId: post_gc
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GarbageSettings'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GarbageReport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Finds the files that only old runs need, and frees them if asked to
      x-role: admin
  /api/v1/hooks/{trigger}:
    post:
      operationId: post_hooks_trigger
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      - in: query
        name: idempotency_key
        schema: {type: string}
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Firing'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Calls a webhook, with its secret or a token
      x-role: runner
  /api/v1/hosts:
    get:
      operationId: get_hosts
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/HostReading'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Each host's latest reading, the engine's own first
      x-role: viewer
  /api/v1/hosts/{host}/history:
    get:
      operationId: get_hosts_host_history
      parameters:
      - in: path
        name: host
        required: true
        schema: {type: string}
      - in: query
        name: seconds
        schema: {minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HostHistory'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A host's readings over time
      x-role: viewer
  /api/v1/imports:
    post:
      operationId: post_imports
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EventFolder'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenedImport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Finds or creates the run of a TensorBoard folder
      x-role: runner
  /api/v1/imports/{run}/{file}:
    put:
      operationId: put_imports_run_file
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: file
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportedEvents'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Imports what is new in an event file
      x-role: runner
  /api/v1/machine-types:
    get:
      operationId: get_machine_types
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/MachineType'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists what Vertex AI's machine types stand for
      x-role: viewer
  /api/v1/machine-types/{name}:
    delete:
      operationId: delete_machine_types_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/MachineType'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Removes what the user has set for a type
      x-role: admin
    put:
      operationId: put_machine_types_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MachineAmounts'}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/MachineType'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Sets what a machine or accelerator type stands for
      x-role: admin
  /api/v1/mlflow-imports:
    post:
      operationId: post_mlflow_imports
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MlflowOutline'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenedMlflowImport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Adds an MLflow store's experiments, and says what has been imported of it
      x-role: runner
  /api/v1/mlflow-imports/models:
    post:
      operationId: post_mlflow_imports_models
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MlflowModel'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MlflowAdded'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Imports what is new in a registered model of MLflow's
      x-role: runner
  /api/v1/mlflow-imports/runs:
    post:
      operationId: post_mlflow_imports_runs
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/MlflowAdded'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Imports what is new in runs of an MLflow store
      x-role: runner
  /api/v1/model-archives:
    post:
      operationId: post_model_archives
      parameters:
      - in: query
        name: name
        schema: {type: string}
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelVersion'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Adds the version in an archive
      x-role: promoter
  /api/v1/model-table:
    post:
      operationId: post_model_table
      parameters:
      - in: query
        name: name
        schema: {type: string}
      - in: query
        name: search
        schema: {type: string}
      - in: query
        name: sort
        schema: {type: string}
      - in: query
        name: descending
        schema: {type: boolean}
      - in: query
        name: offset
        schema: {minimum: 0, type: integer}
      - in: query
        name: limit
        schema: {minimum: 0, type: integer}
      - in: query
        name: project
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/VersionsToLocate'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VersionPage'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A page of versions, with the count of all that match
      x-role: viewer
  /api/v1/models:
    get:
      operationId: get_models
      parameters:
      - in: query
        name: name
        schema: {type: string}
      - in: query
        name: search
        schema: {type: string}
      - in: query
        name: sort
        schema: {type: string}
      - in: query
        name: descending
        schema: {type: boolean}
      - in: query
        name: offset
        schema: {minimum: 0, type: integer}
      - in: query
        name: limit
        schema: {minimum: 0, type: integer}
      - in: query
        name: project
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/ModelVersion'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Finds model versions
      x-role: viewer
    post:
      operationId: post_models
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewVersion'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelVersion'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Adds uploaded files, or a step's output, as a version
      x-role: promoter
  /api/v1/models/{model}:
    delete:
      operationId: delete_models_model
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Cause'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelDeleted'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes a version that is not in use
      x-role: promoter
    get:
      operationId: get_models_model
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VersionDetails'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A version with its evaluations and its schema
      x-role: viewer
    patch:
      operationId: patch_models_model
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Annotations'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelVersion'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Changes a version's description and labels
      x-role: runner
  /api/v1/models/{model}/aliases/{alias}:
    put:
      operationId: put_models_model_aliases_alias
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      - in: path
        name: alias
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AliasMove'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelVersion'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Moves an alias to a version
      x-role: runner
  /api/v1/models/{model}/allow:
    post:
      operationId: post_models_model_allow
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Cause'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VersionAllowed'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lets steps promote a blocked version again
      x-role: promoter
  /api/v1/models/{model}/archive:
    post:
      operationId: post_models_model_archive
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      - in: query
        name: samples
        schema: {maximum: 100000, minimum: 0, type: integer}
      - in: query
        name: all_files
        schema: {type: boolean}
      responses:
        '200':
          content:
            application/gzip:
              schema: {format: binary, type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Writes a version as one archive
      x-role: viewer
  /api/v1/models/{model}/difference:
    get:
      operationId: get_models_model_difference
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      - in: query
        name: baseline
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelDifference'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: How the data, code and parameters behind two versions differ
      x-role: viewer
  /api/v1/models/{model}/evaluations:
    post:
      operationId: post_models_model_evaluations
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EvaluationSources'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AttachedEvaluation'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Evaluates a version, and attaches the result
      x-role: runner
  /api/v1/models/{model}/graph:
    get:
      operationId: get_models_model_graph
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LineageGraph'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A graph of what a version came from, and of the versions that were made from it
      x-role: viewer
  /api/v1/models/{model}/lineage:
    get:
      operationId: get_models_model_lineage
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/LineageStep'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The steps behind a version, nearest first
      x-role: viewer
  /api/v1/models/{model}/onnx:
    post:
      operationId: post_models_model_onnx
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OnnxExport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Writes a version as an ONNX file, and checks it
      x-role: viewer
  /api/v1/models/{model}/predictions:
    post:
      operationId: post_models_model_predictions
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      - in: query
        name: artifact
        schema: {type: string}
      - in: query
        name: read_options
        schema:
          additionalProperties: {type: string}
          type: object
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            text/csv:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A version's predictions for a table
      x-role: runner
  /api/v1/models/{model}/threshold:
    delete:
      operationId: delete_models_model_threshold
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Cause'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelVersion'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lets a version predict the likeliest class again
      x-role: runner
    put:
      operationId: put_models_model_threshold
      parameters:
      - in: path
        name: model
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ThresholdChange'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelVersion'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Sets the probability above which a version predicts the positive class
      x-role: runner
  /api/v1/notices:
    get:
      operationId: get_notices
      parameters:
      - in: query
        name: limit
        schema: {maximum: 10000, minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Notice'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists notices, newest first
      x-role: viewer
  /api/v1/openapi:
    get:
      operationId: get_openapi
      responses:
        '200':
          content:
            application/json:
              schema: {}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: This document, as JSON
      x-role: viewer
  /api/v1/panels:
    post:
      operationId: post_panels
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PanelRequest'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PanelData'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Evaluates a panel's expressions for some runs
      x-role: viewer
  /api/v1/plans:
    post:
      operationId: post_plans
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Submission'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Plan'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Says which steps would run, and why
      x-role: runner
  /api/v1/previews:
    post:
      operationId: post_previews
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StepsToPreview'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StepPreview'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Runs table steps on the first rows of stored tables
      x-role: runner
  /api/v1/projects:
    get:
      operationId: get_projects
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/ProjectSummary'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The projects by name, each with its models and endpoints
      x-role: viewer
  /api/v1/protected-aliases:
    get:
      operationId: get_protected_aliases
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {type: string}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists the aliases that only promoters may move
      x-role: viewer
  /api/v1/registered-models:
    get:
      operationId: get_registered_models
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/RegisteredModel'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists models by name
      x-role: viewer
  /api/v1/registered-models/{name}:
    delete:
      operationId: delete_registered_models_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Cause'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ModelDeleted'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes a model with all its versions
      x-role: promoter
    get:
      operationId: get_registered_models_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RegisteredModel'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A model with its aliases
      x-role: viewer
    patch:
      operationId: patch_registered_models_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Annotations'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RegisteredModel'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Changes a model's description and labels
      x-role: runner
  /api/v1/registered-models/{name}/aliases/{alias}:
    delete:
      operationId: delete_registered_models_name_aliases_alias
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      - in: path
        name: alias
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Cause'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RegisteredModel'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Removes an alias
      x-role: runner
    get:
      operationId: get_registered_models_name_aliases_alias
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      - in: path
        name: alias
        required: true
        schema: {type: string}
      - in: query
        name: at
        schema: {type: number}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AliasState'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Which version has an alias, or had it at a time in seconds since 1970
      x-role: viewer
  /api/v1/registered-models/{name}/aliases/{alias}/protection:
    delete:
      operationId: delete_registered_models_name_aliases_alias_protection
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      - in: path
        name: alias
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {type: string}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lets runners move an alias again
      x-role: admin
    put:
      operationId: put_registered_models_name_aliases_alias_protection
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      - in: path
        name: alias
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {type: string}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lets only promoters move an alias
      x-role: admin
  /api/v1/registered-models/{name}/aliases/{alias}/rollback:
    post:
      operationId: post_registered_models_name_aliases_alias_rollback
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      - in: path
        name: alias
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AliasMove'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AliasRolledBack'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Moves an alias and its traffic back, and blocks the version
      x-role: runner
  /api/v1/registered-models/{name}/history:
    get:
      operationId: get_registered_models_name_history
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      - in: query
        name: alias
        schema: {type: string}
      - in: query
        name: limit
        schema: {minimum: 0, type: integer}
      - in: query
        name: before
        schema: {minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/HistoryEntry'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A model's history, newest first
      x-role: viewer
  /api/v1/registered-models/{name}/metrics:
    get:
      description: 'With `metric`: One metric across a model''s versions. With `tables=true`: One metric across a model''s versions, with the
        test rows of each.'
      operationId: get_registered_models_name_metrics
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      - in: query
        name: metric
        schema: {type: string}
      - in: query
        name: tables
        schema:
          enum: ['true']
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - anyOf:
                  - items: {type: string}
                    type: array
                  - items:
                      items:
                        anyOf:
                        - {type: integer}
                        - {type: number}
                      maxItems: 2
                      minItems: 2
                      type: array
                    type: array
                - items:
                    items:
                      anyOf:
                      - {type: integer}
                      - {type: number}
                      - {type: string}
                    maxItems: 3
                    minItems: 3
                    type: array
                  type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The names of the metrics of a model's versions
      x-role: viewer
  /api/v1/run-table:
    post:
      description: 'With `format=csv`: The table of runs as CSV.'
      operationId: post_run_table
      parameters:
      - in: query
        name: format
        schema:
          enum: [csv]
          type: string
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RunQuery'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunTable'}
            text/csv:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Filters and sorts runs, with the chosen columns
      x-role: viewer
  /api/v1/run-table/columns:
    get:
      operationId: get_run_table_columns
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ColumnChoices'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The parameters and metrics of the latest 200 runs
      x-role: viewer
  /api/v1/runs:
    get:
      operationId: get_runs
      parameters:
      - in: query
        name: limit
        schema: {minimum: 1, type: integer}
      - in: query
        name: offset
        schema: {minimum: 0, type: integer}
      - in: query
        name: steps
        schema: {type: boolean}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Run'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists runs, newest first
      x-role: viewer
    post:
      operationId: post_runs
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Submission'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Starts a run
      x-role: runner
  /api/v1/runs/{run}:
    delete:
      operationId: delete_runs_run
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes an ended run, with its metrics and logs
      x-role: admin
    get:
      operationId: get_runs_run
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A run with its steps
      x-role: viewer
    patch:
      operationId: patch_runs_run
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RunChanges'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Changes a run's name, note, tags or project
      x-role: runner
  /api/v1/runs/{run}/cancel:
    post:
      operationId: post_runs_run_cancel
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Cancels a run
      x-role: runner
  /api/v1/runs/{run}/details:
    get:
      operationId: get_runs_run_details
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunDetails'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A run's parameters, alerts and usage, and each step's attempts, files, packages and GPUs
      x-role: viewer
  /api/v1/runs/{run}/diagnosis:
    get:
      operationId: get_runs_run_diagnosis
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Diagnosis'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: What is wrong with a run, its GPUs, and where silent ranks stand
      x-role: viewer
  /api/v1/runs/{run}/difference:
    get:
      operationId: get_runs_run_difference
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: query
        name: baseline
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunDifference'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: How the code of two runs differs
      x-role: viewer
  /api/v1/runs/{run}/finish:
    post:
      operationId: post_runs_run_finish
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FinishRequest'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Stops a training and keeps its best result so far
      x-role: runner
  /api/v1/runs/{run}/media:
    get:
      operationId: get_runs_run_media
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/MediaSeries'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The images, audio, text, tables and histograms of a run
      x-role: viewer
  /api/v1/runs/{run}/pause:
    post:
      operationId: post_runs_run_pause
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Begins to pause a run
      x-role: runner
  /api/v1/runs/{run}/profile:
    get:
      operationId: get_runs_run_profile
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/TraceSummary'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Where each rank's time went, from the profiler traces
      x-role: viewer
  /api/v1/runs/{run}/resume:
    post:
      operationId: post_runs_run_resume
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Resumes a paused run
      x-role: runner
  /api/v1/runs/{run}/series:
    get:
      operationId: get_runs_run_series
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/SeriesSource'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The series of each step and rank
      x-role: viewer
  /api/v1/runs/{run}/steering:
    get:
      operationId: get_runs_run_steering
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/StepSteering'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Each step's checkpoints, and what stopping it would cost
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/attempts:
    get:
      operationId: get_runs_run_steps_step_attempts
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Attempt'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A step's attempts
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/batches/{number}:
    get:
      operationId: get_runs_run_steps_step_batches_number
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: path
        name: number
        required: true
        schema: {type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TrainingBatch'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The rows of a built-in network's batch at a training step
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/file:
    get:
      operationId: get_runs_run_steps_step_file
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: query
        name: path
        schema: {type: string}
      responses:
        '200':
          content:
            application/octet-stream:
              schema: {format: binary, type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: One of the files that a step left
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/files:
    get:
      operationId: get_runs_run_steps_step_files
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StepFiles'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists the files that a step left besides its outputs
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/fork:
    post:
      operationId: post_runs_run_steps_step_fork
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ForkRequest'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Starts a new run from a step's checkpoint
      x-role: runner
  /api/v1/runs/{run}/steps/{step}/log:
    get:
      operationId: get_runs_run_steps_step_log
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: query
        name: attempt
        schema: {type: integer}
      - in: query
        name: rank
        schema: {type: integer}
      - in: query
        name: offset
        schema: {minimum: 0, type: integer}
      - in: query
        name: limit
        schema: {maximum: 4194304, minimum: 1, type: integer}
      responses:
        '200':
          content:
            text/plain:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Up to 4 MB of a log, as bytes
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/log/lines:
    get:
      operationId: get_runs_run_steps_step_log_lines
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: query
        name: attempt
        schema: {type: integer}
      - in: query
        name: rank
        schema: {type: integer}
      - in: query
        name: count
        schema: {maximum: 10000, minimum: 0, type: integer}
      - in: query
        name: first
        schema: {minimum: 0, type: integer}
      - in: query
        name: time
        schema: {type: number}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LogPage'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Some lines of a log, as a terminal would show them
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/log/matches:
    get:
      operationId: get_runs_run_steps_step_log_matches
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: query
        name: attempt
        schema: {type: integer}
      - in: query
        name: rank
        schema: {type: integer}
      - in: query
        name: text
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LogMatches'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Finds the lines of a log that hold a text, in any letter case
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/media:
    get:
      operationId: get_runs_run_steps_step_media
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      - in: query
        name: kind
        schema:
          enum: [image, audio, text, table, histogram]
          type: string
      - in: query
        name: at
        schema: {minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MediaItems'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: What was logged at one training step
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/metrics:
    get:
      description: 'With `buckets`: A metric''s extremes in equal ranges of steps.'
      operationId: get_runs_run_steps_step_metrics
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: query
        name: name
        schema: {type: string}
      - in: query
        name: attempt
        schema: {minimum: 1, type: integer}
      - in: query
        name: rank
        schema: {minimum: 0, type: integer}
      - in: query
        name: abandoned
        schema: {type: boolean}
      - in: query
        name: buckets
        schema: {maximum: 1000000, minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                anyOf:
                - items: {$ref: '#/components/schemas/MetricSample'}
                  type: array
                - items: {$ref: '#/components/schemas/MetricBucket'}
                  type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Every point of a metric
      x-role: viewer
  /api/v1/runs/{run}/steps/{step}/trace:
    get:
      operationId: get_runs_run_steps_step_trace
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: path
        name: step
        required: true
        schema: {type: string}
      - in: query
        name: path
        schema: {type: string}
      - in: query
        name: from
        schema: {minimum: 0, type: integer}
      - in: query
        name: to
        schema: {minimum: 0, type: integer}
      - in: query
        name: columns
        schema: {maximum: 10000, minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TraceTimeline'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A profiler trace as a timeline
      x-role: viewer
  /api/v1/runs/{run}/studies:
    get:
      operationId: get_runs_run_studies
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/StudySummary'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists the studies that a run has begun
      x-role: viewer
  /api/v1/runs/{run}/study:
    get:
      description: 'With `format=csv`: A study''s trials as CSV.'
      operationId: get_runs_run_study
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      - in: query
        name: step
        schema: {type: string}
      - in: query
        name: curves
        schema: {type: boolean}
      - in: query
        name: format
        schema:
          enum: [csv]
          type: string
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Study'}
            text/csv:
              schema: {type: string}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A study with its trials
      x-role: viewer
  /api/v1/runs/{run}/submission:
    get:
      operationId: get_runs_run_submission
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Submission'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: What a run was started from
      x-role: viewer
  /api/v1/runs/{run}/traces:
    get:
      operationId: get_runs_run_traces
      parameters:
      - in: path
        name: run
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/TraceFile'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists the profiler traces that a run left
      x-role: viewer
  /api/v1/secrets:
    get:
      operationId: get_secrets
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {type: string}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists the secrets' names
      x-role: runner
  /api/v1/secrets/{name}:
    delete:
      operationId: delete_secrets_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {type: string}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Removes a secret
      x-role: admin
    put:
      operationId: put_secrets_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SecretValue'}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {type: string}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Sets a secret
      x-role: admin
  /api/v1/settings:
    get:
      operationId: get_settings
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WorkspaceSettings'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: The workspace's prices and alert delay
      x-role: viewer
    patch:
      operationId: patch_settings
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: {}
              type: object
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WorkspaceSettings'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Changes the workspace's prices or alert delay
      x-role: admin
  /api/v1/studies:
    get:
      operationId: get_studies
      parameters:
      - in: query
        name: limit
        schema: {minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/StudySummary'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists studies, newest first
      x-role: viewer
  /api/v1/targets:
    get:
      operationId: get_targets
      parameters:
      - in: query
        name: watch
        schema: {type: boolean}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Target'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists the targets
      x-role: viewer
  /api/v1/targets/{target}:
    delete:
      operationId: delete_targets_target
      parameters:
      - in: path
        name: target
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RemovedTarget'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Removes a target that no step uses
      x-role: admin
    put:
      operationId: put_targets_target
      parameters:
      - in: path
        name: target
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TargetDefinition'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Target'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Adds a target, or replaces its settings
      x-role: admin
  /api/v1/targets/{target}/drain:
    post:
      operationId: post_targets_target_drain
      parameters:
      - in: path
        name: target
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Target'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Starts no more steps on a target
      x-role: admin
  /api/v1/targets/{target}/resume:
    post:
      operationId: post_targets_target_resume
      parameters:
      - in: path
        name: target
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Target'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Starts steps on a target again
      x-role: admin
  /api/v1/targets/{target}/test:
    post:
      operationId: post_targets_target_test
      parameters:
      - in: path
        name: target
        required: true
        schema: {type: string}
      - in: query
        name: nodes
        schema: {type: integer}
      - in: query
        name: gpus
        schema: {type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SetupReport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Checks a target by computing on it
      x-role: runner
  /api/v1/tokens:
    get:
      operationId: get_tokens
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/TokenEntry'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists the named tokens
      x-role: admin
  /api/v1/tokens/{name}:
    delete:
      operationId: delete_tokens_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/TokenEntry'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Revokes a token, and lists the rest
      x-role: admin
    put:
      operationId: put_tokens_name
      parameters:
      - in: path
        name: name
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TokenSettings'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IssuedToken'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Makes a token
      x-role: admin
  /api/v1/triggers:
    get:
      operationId: get_triggers
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Trigger'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists triggers, by name
      x-role: viewer
    post:
      operationId: post_triggers
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewTrigger'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Trigger'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Creates a trigger
      x-role: admin
  /api/v1/triggers/{trigger}:
    delete:
      operationId: delete_triggers_trigger
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Trigger'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Deletes a trigger and its history
      x-role: admin
    get:
      operationId: get_triggers_trigger
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Trigger'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: A trigger
      x-role: viewer
    put:
      operationId: put_triggers_trigger
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TriggerDefinition'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Trigger'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Replaces a trigger's definition
      x-role: admin
  /api/v1/triggers/{trigger}/drop:
    post:
      operationId: post_triggers_trigger_drop
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      - in: query
        name: firing
        schema: {minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FiringCount'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Drops events that wait or could not start
      x-role: runner
  /api/v1/triggers/{trigger}/firings:
    get:
      operationId: get_triggers_trigger_firings
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      - in: query
        name: limit
        schema: {maximum: 10000, minimum: 1, type: integer}
      - in: query
        name: offset
        schema: {minimum: 0, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema:
                items: {$ref: '#/components/schemas/Firing'}
                type: array
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lists a trigger's events, newest first
      x-role: viewer
    post:
      operationId: post_triggers_trigger_firings
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      - in: query
        name: idempotency_key
        schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EventByHand'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Firing'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Starts a trigger's run by hand
      x-role: runner
  /api/v1/triggers/{trigger}/pause:
    post:
      operationId: post_triggers_trigger_pause
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Trigger'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Pauses a trigger
      x-role: runner
  /api/v1/triggers/{trigger}/resume:
    post:
      operationId: post_triggers_trigger_resume
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Trigger'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Resumes a trigger
      x-role: runner
  /api/v1/triggers/{trigger}/retry:
    post:
      operationId: post_triggers_trigger_retry
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      - in: query
        name: firing
        schema: {minimum: 1, type: integer}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FiringCount'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Retries events whose runs could not start
      x-role: runner
  /api/v1/triggers/{trigger}/secret:
    post:
      operationId: post_triggers_trigger_secret
      parameters:
      - in: path
        name: trigger
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Trigger'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Replaces a webhook's secret
      x-role: admin
  /api/v1/vertex/launch:
    delete:
      operationId: delete_vertex_launch
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LaunchSettings'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Withdraws such a token
      x-role: viewer
    put:
      operationId: put_vertex_launch
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LaunchSettings'}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Lets a token stand for the caller on the routes under /cloud
      x-role: viewer
  /api/v1/wandb-imports/{first}:
    get:
      operationId: get_wandb_imports_first
      parameters:
      - in: path
        name: first
        required: true
        schema: {type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WandbImport'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: How much of a W&B run has been imported
      x-role: viewer
  /api/v1/wandb-imports/{first}/{folder}:
    put:
      operationId: put_wandb_imports_first_folder
      parameters:
      - in: path
        name: first
        required: true
        schema: {type: string}
      - in: path
        name: folder
        required: true
        schema: {type: string}
      - in: query
        name: file
        required: true
        schema: {type: string}
      - in: query
        name: media
        schema: {type: string}
      requestBody:
        content:
          application/octet-stream:
            schema: {format: binary, type: string}
      responses:
        '200':
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportedWandbFile'}
          description: Success
        default: {$ref: '#/components/responses/refusal'}
      summary: Imports what is new in a W&B run's file
      x-role: runner
components:
  responses:
    refusal:
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Refusal'}
      description: Bad input (400), no valid token (401), too low a role (403), not found (404), a conflict (409) or too large (413)
  schemas:
    AlertEvent:
      properties:
        kind: {type: string}
        run: {$ref: '#/components/schemas/Run'}
        step: {type: string}
        text: {type: string}
        type: {const: alert, type: string}
      required: [run, step, kind, text, type]
      type: object
    AliasMove:
      properties:
        author: {type: string}
        evidence: {}
        from:
          type: [integer, 'null']
        note: {type: string}
      type: object
    AliasRolledBack:
      properties:
        aliases:
          items: {type: string}
          type: array
        author: {type: string}
        created: {type: number}
        description: {type: string}
        digest: {type: string}
        endpoints:
          items: {type: string}
          type: array
        evaluation:
          type: [string, 'null']
        labels:
          additionalProperties: {type: string}
          type: object
        metrics:
          additionalProperties:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: object
        name: {type: string}
        origin: {$ref: '#/components/schemas/VersionOrigin'}
        path: {type: string}
        positive:
          type: [string, 'null']
        run: {type: string}
        table:
          type: [string, 'null']
        threshold: {$ref: '#/components/schemas/DecisionThreshold'}
        version: {type: integer}
        withdrawn:
          items: {type: string}
          type: array
      required: [name, version, aliases, metrics, digest, path, evaluation, table, positive, created, description, labels, author, origin, endpoints,
        withdrawn]
      type: object
    AliasState:
      properties:
        alias: {type: string}
        change:
          anyOf:
          - {$ref: '#/components/schemas/HistoryEntry'}
          - {type: 'null'}
        deleted: {type: boolean}
        fallback: {type: integer}
        name: {type: string}
        version:
          type: [integer, 'null']
      required: [name, alias, version, deleted, change]
      type: object
    Annotations:
      properties:
        description: {type: string}
        labels:
          additionalProperties: {}
          type: object
      type: object
    AssembledFolder:
      properties:
        digest: {type: string}
        size: {type: integer}
      required: [digest, size]
      type: object
    AttachedEvaluation:
      properties:
        evaluation: {type: string}
        metrics:
          additionalProperties:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: object
        model: {type: string}
        positive:
          type: [string, 'null']
        rows: {type: integer}
        warnings:
          items: {type: string}
          type: array
      required: [model, evaluation, rows, metrics, positive, warnings]
      type: object
    Attempt:
      properties:
        ended:
          type: [number, 'null']
        gpus:
          items: {type: string}
          type: array
        log_sizes:
          items: {type: integer}
          type: array
        nodes:
          items: {$ref: '#/components/schemas/AttemptNode'}
          type: [array, 'null']
        number: {type: integer}
        reason: {type: string}
        started: {type: number}
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        target: {type: string}
      required: [number, state, reason, started, ended, gpus, target, nodes, log_sizes]
      type: object
    AttemptNode:
      properties:
        gpus:
          items: {type: string}
          type: array
        host: {type: string}
        visible_gpus:
          items: {type: string}
          type: array
      required: [host, gpus]
      type: object
    AuditEntry:
      properties:
        caller: {type: string}
        id: {type: integer}
        method: {type: string}
        path: {type: string}
        role: {type: string}
        status: {type: integer}
        time: {type: number}
      required: [id, time, caller, role, method, path, status]
      type: object
    BestTrial:
      properties:
        metric: {type: string}
        number: {type: integer}
        step: {type: string}
        value: {type: number}
        values: {}
      required: [number, step, metric, value, values]
      type: object
    Board:
      properties:
        author: {type: string}
        history:
          items: {$ref: '#/components/schemas/BoardRevision'}
          type: array
        layout: {$ref: '#/components/schemas/BoardLayout'}
        name: {type: string}
        revision: {type: integer}
        saved: {type: number}
      required: [name, revision, saved, author, layout, history]
      type: object
    BoardLayout:
      properties:
        panels:
          items: {$ref: '#/components/schemas/BoardPanel'}
          type: array
        runs:
          items: {type: string}
          type: array
        version: {type: integer}
      required: [panels]
      type: object
    BoardPanel:
      properties:
        kind:
          enum: [lines, scatter, parallel, note]
          type: string
        logarithmic: {type: boolean}
        smoothing: {type: number}
        text: {type: string}
        title: {type: string}
        values:
          items: {type: string}
          type: array
        wide: {type: boolean}
      type: object
    BoardRevision:
      properties:
        author: {type: string}
        name: {type: string}
        revision: {type: integer}
        saved: {type: number}
      required: [name, revision, saved, author]
      type: object
    BucketEntry:
      properties:
        name: {type: string}
        url: {type: string}
      required: [name, url]
      type: object
    BucketObject:
      properties:
        modified: {type: number}
        name: {type: string}
        size: {type: integer}
      required: [name, size, modified]
      type: object
    BucketTarget:
      properties:
        url: {type: string}
      type: object
    CallerIdentity:
      properties:
        name: {type: string}
        role:
          enum: [viewer, runner, promoter, admin]
          type: string
      required: [name, role]
      type: object
    Cause:
      properties:
        author: {type: string}
        evidence: {}
        note: {type: string}
      type: object
    ChangedAnswer:
      properties:
        after: {}
        before: {}
        id: {type: string}
        model: {type: string}
        row: {type: integer}
      required: [id, row, model, before, after]
      type: object
    Channel:
      properties:
        command:
          items: {type: string}
          type: array
        kinds:
          items: {type: string}
          type: array
        name: {type: string}
        problem: {type: string}
        type:
          enum: [webhook, command]
          type: string
        waiting: {type: integer}
      required: [name, type, command, kinds, waiting, problem]
      type: object
    ChannelSettings:
      properties:
        command:
          items: {type: string}
          type: array
        kinds:
          items: {type: string}
          type: array
        path: {type: string}
        webhook: {type: string}
      type: object
    ChartCurve:
      properties:
        abandoned: {$ref: '#/components/schemas/ChartLine'}
        count:
          items: {type: integer}
          type: array
        last:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        max:
          items:
            type: [number, 'null']
          type: array
        mean:
          items:
            type: [number, 'null']
          type: array
        min:
          items:
            type: [number, 'null']
          type: array
        non_finite:
          items: {$ref: '#/components/schemas/NonFiniteCounts'}
          type: array
        resumes:
          items: {type: number}
          type: array
        step:
          items: {type: integer}
          type: array
        time:
          items:
            type: [number, 'null']
          type: array
        x:
          items:
            type: [number, 'null']
          type: array
      required: [x, min, max, mean, time, count, step, non_finite]
      type: object
    ChartData:
      properties:
        curves:
          items: {$ref: '#/components/schemas/ChartCurve'}
          type: array
        from: {type: number}
        to: {type: number}
      required: [from, to, curves]
      type: object
    ChartLine:
      properties:
        count:
          items: {type: integer}
          type: array
        max:
          items:
            type: [number, 'null']
          type: array
        mean:
          items:
            type: [number, 'null']
          type: array
        min:
          items:
            type: [number, 'null']
          type: array
        non_finite:
          items: {$ref: '#/components/schemas/NonFiniteCounts'}
          type: array
        step:
          items: {type: integer}
          type: array
        time:
          items:
            type: [number, 'null']
          type: array
        x:
          items:
            type: [number, 'null']
          type: array
      required: [x, min, max, mean, time, count, step, non_finite]
      type: object
    ChartRequest:
      properties:
        abandoned: {type: boolean}
        axis:
          enum: [step, time]
          type: string
        columns: {maximum: 16384, minimum: 1, type: integer}
        curves:
          items: {$ref: '#/components/schemas/CurveAddress'}
          type: array
        from: {type: number}
        to: {type: number}
      required: [curves]
      type: object
    ChatMessage:
      properties:
        content: {type: string}
        role: {type: string}
      type: object
    ClassCurve:
      properties:
        rows:
          items: {type: integer}
          type: array
        x:
          items:
            type: [number, 'null']
          type: array
        y:
          items:
            type: [number, 'null']
          type: array
      required: [x, y]
      type: object
    ClassCurves:
      properties:
        calibration: {$ref: '#/components/schemas/ClassCurve'}
        pr: {$ref: '#/components/schemas/ClassCurve'}
        roc: {$ref: '#/components/schemas/ClassCurve'}
      required: [roc, pr, calibration]
      type: object
    CodeFileChange:
      properties:
        after: {}
        before: {}
        kind:
          enum: [data, code, parameter, wiring, environment, chance]
          type: string
        lines:
          items: {type: string}
          type: array
        name: {type: string}
        steps:
          items: {type: string}
          type: array
      required: [kind, name, before, after, steps]
      type: object
    ColumnChoices:
      properties:
        metrics:
          items: {type: string}
          type: array
        params:
          items: {type: string}
          type: array
        with_best:
          items: {type: string}
          type: array
      required: [params, metrics, with_best]
      type: object
    ComparedExplanations:
      properties:
        row: {type: integer}
        versions:
          items: {$ref: '#/components/schemas/VersionExplanation'}
          type: array
      required: [row, versions]
      type: object
    ComparedImportance:
      properties:
        features:
          items: {type: string}
          type: array
        metric: {type: string}
        repeats: {type: integer}
        rows: {type: integer}
        versions:
          items: {$ref: '#/components/schemas/VersionImportance'}
          type: array
      required: [metric, rows, repeats, features, versions]
      type: object
    ComparedLatency:
      properties:
        versions:
          items: {$ref: '#/components/schemas/VersionLatency'}
          type: array
      required: [versions]
      type: object
    ComparedMetric:
      properties:
        higher_is_better: {type: boolean}
        name: {type: string}
      required: [name, higher_is_better]
      type: object
    ComparedRow:
      properties:
        actual: {}
        image: {type: string}
        losses:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: array
        predictions:
          items: {}
          type: array
        probabilities:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: array
        row: {type: integer}
        values:
          items:
            type: [string, 'null']
          type: array
      required: [row, actual, predictions, values]
      type: object
    ComparedRows:
      properties:
        columns:
          items: {type: string}
          type: array
        offset: {type: integer}
        rows:
          items: {$ref: '#/components/schemas/ComparedRow'}
          type: array
        total: {type: integer}
      required: [total, offset, columns, rows]
      type: object
    ComparedScore:
      properties:
        delta:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        delta_interval:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          maxItems: 2
          minItems: 2
          type: array
        interval:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          maxItems: 2
          minItems: 2
          type: array
        value:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        verdict:
          enum: [better, worse, inconclusive]
          type: string
      required: [value, interval]
      type: object
    ComparedSlice:
      properties:
        baseline:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        beyond_margin: {type: boolean}
        broken: {type: integer}
        column: {type: string}
        delta:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        fixed: {type: integer}
        index: {type: integer}
        interval:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          maxItems: 2
          minItems: 2
          type: array
        judged: {type: boolean}
        label: {type: string}
        rows: {type: integer}
        value:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        verdict:
          enum: [better, worse, inconclusive]
          type: string
      required: [column, index, label, rows, baseline, value, delta, interval, verdict, judged, fixed, broken]
      type: object
    ComparedSlices:
      properties:
        higher_is_better: {type: boolean}
        judged: {type: integer}
        level: {type: number}
        metric: {type: string}
        slices:
          items: {$ref: '#/components/schemas/ComparedSlice'}
          type: array
      required: [metric, higher_is_better, level, judged, slices]
      type: object
    ComparedVersion:
      properties:
        broken: {type: integer}
        confusion:
          items:
            items: {type: integer}
            type: array
          type: array
        curves:
          additionalProperties: {$ref: '#/components/schemas/ClassCurves'}
          type: object
        digest: {type: string}
        fixed: {type: integer}
        metrics:
          additionalProperties: {$ref: '#/components/schemas/ComparedScore'}
          type: object
        name: {type: string}
        no_worse: {type: boolean}
        out_of_fold: {type: boolean}
        reference: {type: string}
        residuals: {$ref: '#/components/schemas/Residuals'}
        runnable: {type: boolean}
        size: {type: integer}
        summary: {type: string}
        thresholds: {$ref: '#/components/schemas/ThresholdCounts'}
        trained_on:
          type: [integer, 'null']
        verdict:
          enum: [better, worse, inconclusive]
          type: string
        version: {type: integer}
      required: [reference, name, version, digest, runnable, size, trained_on, metrics]
      type: object
    Comparison:
      properties:
        classes:
          items: {type: string}
          type: array
        columns:
          items: {type: string}
          type: array
        delta:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        group:
          items: {type: string}
          type: array
        groups:
          type: [integer, 'null']
        id: {type: string}
        images: {type: boolean}
        interval:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          maxItems: 2
          minItems: 2
          type: array
        left_out: {type: integer}
        level: {type: number}
        metric: {type: string}
        metrics:
          items: {$ref: '#/components/schemas/ComparedMetric'}
          type: array
        notes:
          items: {type: string}
          type: array
        positive: {type: string}
        resamples: {type: integer}
        rows: {type: integer}
        same_rows: {type: boolean}
        summary: {type: string}
        table: {type: string}
        target: {type: string}
        task:
          enum: [binary, multiclass, regression, language]
          type: string
        verdict:
          enum: [better, worse, inconclusive]
          type: string
        versions:
          items: {$ref: '#/components/schemas/ComparedVersion'}
          type: array
      required: [same_rows, id, task, target, classes, table, rows, left_out, columns, images, group, groups, metric, level, resamples, verdict,
        delta, interval, summary, notes, metrics, versions]
      type: object
    ComputeStatus:
      properties:
        findings:
          items: {$ref: '#/components/schemas/Finding'}
          type: array
        gpus:
          items: {$ref: '#/components/schemas/GpuStatus'}
          type: array
        queue:
          items: {$ref: '#/components/schemas/QueueEntry'}
          type: array
        waiting: {type: integer}
      required: [findings, gpus, queue, waiting]
      type: object
    Contribution:
      properties:
        amount:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        error:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        feature: {type: string}
        value:
          type: [string, 'null']
      required: [feature, value, amount, error]
      type: object
    Conversation:
      properties:
        messages:
          items: {$ref: '#/components/schemas/ChatMessage'}
          type: array
        model: {type: string}
      required: [messages]
      type: object
    CurveAddress:
      properties:
        name: {type: string}
        rank: {type: integer}
        run: {type: string}
        step: {type: string}
      required: [run, step, name]
      type: object
    DecisionRequest:
      properties:
        author: {type: string}
        candidate: {type: string}
        evidence: {}
        note: {type: string}
      type: object
    DecisionThreshold:
      properties:
        positive: {type: string}
        value: {type: number}
      required: [positive, value]
      type: object
    DeletedChannel:
      properties:
        deleted: {type: string}
      required: [deleted]
      type: object
    DeletedEndpoint:
      properties:
        deleted: {type: string}
      required: [deleted]
      type: object
    DeployRequest:
      properties:
        model: {type: string}
        new_contract: {type: boolean}
        path: {type: string}
        percent: {type: integer}
        rules:
          additionalProperties: {}
          type: object
        settings:
          additionalProperties: {}
          type: object
        shadow: {type: boolean}
        traffic:
          items: {$ref: '#/components/schemas/TrafficShare'}
          type: array
      type: object
    Diagnosis:
      properties:
        alerts:
          items: {$ref: '#/components/schemas/RunAlert'}
          type: array
        findings:
          items: {$ref: '#/components/schemas/Finding'}
          type: array
        gpus:
          items: {$ref: '#/components/schemas/GpuStatus'}
          type: array
        live: {type: boolean}
        stacks:
          items: {$ref: '#/components/schemas/RankStack'}
          type: array
      required: [findings, alerts, gpus, live, stacks]
      type: object
    DifferenceLink:
      properties:
        from: {type: string}
        in:
          enum: [both, baseline, candidate]
          type: string
        to: {type: string}
      required: [from, to, in]
      type: object
    DifferenceSide:
      properties:
        reference: {type: string}
        training:
          anyOf:
          - {$ref: '#/components/schemas/ModelTraining'}
          - {type: 'null'}
      required: [reference, training]
      type: object
    DifferentRows:
      properties:
        choices:
          items: {$ref: '#/components/schemas/RowsChoice'}
          type: array
        same_rows: {type: boolean}
        summary: {type: string}
        verdict:
          enum: [better, worse, inconclusive]
          type: string
        versions:
          items: {$ref: '#/components/schemas/UncomparedVersion'}
          type: array
      required: [same_rows, verdict, summary, versions, choices]
      type: object
    Done:
      properties: {}
      type: object
    DriftFinding:
      properties:
        distance: {type: number}
        jensen_shannon: {type: number}
        l_infinity: {type: number}
        p_value: {type: number}
        state:
          enum: [quiet, alert, not enough data, no training data]
          type: string
      required: [state]
      type: object
    Endpoint:
      properties:
        alerting:
          items: {type: string}
          type: array
        base_url: {type: string}
        contract:
          anyOf:
          - {$ref: '#/components/schemas/EndpointContract'}
          - {type: 'null'}
        name: {type: string}
        next_candidate:
          anyOf:
          - {$ref: '#/components/schemas/Rollout'}
          - {type: 'null'}
        problem: {type: string}
        progress: {type: string}
        rollout:
          anyOf:
          - {$ref: '#/components/schemas/Rollout'}
          - {type: 'null'}
        settings:
          additionalProperties: {}
          type: object
        state:
          enum: [starting, serving, failing]
          type: string
        token: {type: string}
        traffic:
          items: {$ref: '#/components/schemas/TrafficShare'}
          type: array
        url: {type: string}
        versions:
          items: {$ref: '#/components/schemas/ServedVersion'}
          type: array
      required: [name, url, state, problem, traffic, settings, contract, rollout, next_candidate, alerting, versions]
      type: object
    EndpointAccess:
      properties:
        example: {}
        token: {type: string}
      required: [token, example]
      type: object
    EndpointAlert:
      properties:
        model: {type: string}
        text: {type: string}
        time: {type: number}
      required: [time, model, text]
      type: object
    EndpointContract:
      properties:
        classes:
          items: {type: string}
          type: array
        fields:
          items: {$ref: '#/components/schemas/EndpointField'}
          type: array
        image:
          items: {type: integer}
          type: array
        target: {type: string}
        version: {type: integer}
      required: [version, fields, image, target, classes]
      type: object
    EndpointField:
      properties:
        name: {type: string}
        required: {type: boolean}
        type: {type: string}
      required: [name, type, required]
      type: object
    EndpointReply:
      properties:
        answer: {}
        seconds: {type: number}
        status: {type: integer}
      required: [status, answer, seconds]
      type: object
    EndpointsEvent:
      properties:
        type: {const: endpoints, type: string}
      required: [type]
      type: object
    EngineStatus:
      properties:
        active_runs: {type: integer}
        active_triggers: {type: integer}
        build: {type: string}
        cpus: {type: integer}
        cpus_in_use: {type: integer}
        endpoints: {type: integer}
        gpus_in_use: {type: integer}
        memory: {type: number}
        memory_in_use: {type: number}
        pid: {type: integer}
        queued_steps: {type: integer}
        service: {type: boolean}
        stay: {type: boolean}
        url: {type: string}
        version: {type: string}
        workspace: {type: string}
      required: [pid, url, version, build, workspace, stay, service, active_triggers, endpoints, active_runs, cpus, cpus_in_use, memory, memory_in_use,
        gpus_in_use, queued_steps]
      type: object
    EvaluationSources:
      properties:
        predictions: {type: string}
        table: {type: string}
        with:
          additionalProperties: {}
          type: object
      type: object
    Event:
      oneOf:
      - {$ref: '#/components/schemas/HelloEvent'}
      - {$ref: '#/components/schemas/RunEvent'}
      - {$ref: '#/components/schemas/StepEvent'}
      - {$ref: '#/components/schemas/PointsEvent'}
      - {$ref: '#/components/schemas/AlertEvent'}
      - {$ref: '#/components/schemas/RunDeletedEvent'}
      - {$ref: '#/components/schemas/ModelsEvent'}
      - {$ref: '#/components/schemas/EndpointsEvent'}
      - {$ref: '#/components/schemas/TriggersEvent'}
      - {$ref: '#/components/schemas/NoticeEvent'}
      - {$ref: '#/components/schemas/StoppingEvent'}
    EventByHand:
      properties:
        values:
          additionalProperties: {}
          type: object
      type: object
    EventFolder:
      properties:
        files:
          items: {type: string}
          type: array
        folder: {type: string}
        group: {type: string}
        name: {type: string}
        project: {type: string}
      required: [folder, group, name, files]
      type: object
    FeatureCounts:
      properties:
        counts:
          items: {type: integer}
          type: array
        missing: {type: integer}
        rows: {type: integer}
        unseen: {type: integer}
      required: [counts, unseen, missing, rows]
      type: object
    FileTally:
      properties:
        bytes: {type: integer}
        count: {type: integer}
      required: [count, bytes]
      type: object
    Finding:
      properties:
        advice: {type: string}
        evidence: {type: string}
        gpu: {type: string}
        kind: {type: string}
        run: {type: string}
        step: {type: string}
        text: {type: string}
      required: [kind, text, evidence, advice]
      type: object
    FinishRequest:
      properties:
        step: {type: string}
      type: object
    Firing:
      properties:
        event: {type: string}
        id: {type: integer}
        reason: {type: string}
        run:
          type: [string, 'null']
        run_state:
          anyOf:
          - enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
            type: string
          - {type: 'null'}
        state:
          enum: [waiting, started, skipped, failed]
          type: string
        time: {type: number}
        values:
          additionalProperties: {}
          type: object
      required: [id, time, event, values, state, run, run_state]
      type: object
    FiringCount:
      properties:
        count: {type: integer}
      required: [count]
      type: object
    Fork:
      properties:
        digest: {type: string}
        maker: {type: integer}
        of: {$ref: '#/components/schemas/ForkOrigin'}
        options: {}
        saved_at: {type: number}
        settings:
          additionalProperties: {type: string}
          type: object
        sources:
          items: {}
          type: array
      type: object
    ForkOrigin:
      properties:
        at:
          type: [integer, 'null']
        run: {type: string}
        step: {type: string}
      type: object
    ForkRequest:
      properties:
        at: {minimum: 0, type: integer}
        environment:
          additionalProperties: {type: string}
          type: object
        id: {type: string}
        set:
          additionalProperties: {type: string}
          type: object
      type: object
    GarbageReport:
      properties:
        artifacts: {$ref: '#/components/schemas/FileTally'}
        bytes: {type: integer}
        checkpoints: {$ref: '#/components/schemas/FileTally'}
        files: {$ref: '#/components/schemas/FileTally'}
        freed: {type: boolean}
        kept: {$ref: '#/components/schemas/FileTally'}
        logs: {$ref: '#/components/schemas/FileTally'}
      required: [freed, bytes, artifacts, checkpoints, files, logs, kept]
      type: object
    GarbageSettings:
      properties:
        free: {type: boolean}
        older_than: {type: number}
      type: object
    GenerationSpeed:
      properties:
        first_token: {$ref: '#/components/schemas/LatencyPercentiles'}
        tokens_per_second: {type: number}
      required: [tokens_per_second, first_token]
      type: object
    GpuHolder:
      properties:
        run: {type: string}
        step: {type: string}
        title: {type: string}
      required: [run, title, step]
      type: object
    GpuProcess:
      properties:
        in_step: {type: boolean}
        memory:
          type: [number, 'null']
        name: {type: string}
        pid: {type: integer}
        user: {type: string}
      required: [pid, name, user, memory, in_step]
      type: object
    GpuReading:
      properties:
        capability:
          type: [number, 'null']
        clock:
          type: [number, 'null']
        index: {type: integer}
        lost: {type: boolean}
        memory:
          type: [number, 'null']
        memory_errors:
          type: [number, 'null']
        memory_total:
          type: [number, 'null']
        name: {type: string}
        power:
          type: [number, 'null']
        power_limit:
          type: [number, 'null']
        processes:
          items: {$ref: '#/components/schemas/GpuProcess'}
          type: array
        slice: {type: integer}
        temperature:
          type: [number, 'null']
        throttling:
          anyOf:
          - enum: [none, power_limit, heat, hardware]
            type: string
          - {type: 'null'}
        utilisation:
          type: [number, 'null']
        uuid: {type: string}
      required: [uuid, index, name, lost, utilisation, memory, memory_total, power, power_limit, temperature, capability, clock, throttling, memory_errors]
      type: object
    GpuStatus:
      properties:
        capability:
          type: [number, 'null']
        clock:
          type: [number, 'null']
        history:
          items:
            type: [number, 'null']
          type: array
        host: {type: string}
        index: {type: integer}
        lost: {type: boolean}
        memory:
          type: [number, 'null']
        memory_errors:
          type: [number, 'null']
        memory_total:
          type: [number, 'null']
        name: {type: string}
        power:
          type: [number, 'null']
        power_limit:
          type: [number, 'null']
        processes:
          items: {$ref: '#/components/schemas/GpuProcess'}
          type: array
        slice: {type: integer}
        steps:
          items: {$ref: '#/components/schemas/GpuHolder'}
          type: array
        temperature:
          type: [number, 'null']
        throttling:
          anyOf:
          - enum: [none, power_limit, heat, hardware]
            type: string
          - {type: 'null'}
        utilisation:
          type: [number, 'null']
        uuid: {type: string}
      required: [host, uuid, index, name, lost, utilisation, memory, memory_total, power, power_limit, temperature, capability, clock, throttling,
        memory_errors, history, steps]
      type: object
    HelloEvent:
      properties:
        run: {$ref: '#/components/schemas/Run'}
        type: {const: hello, type: string}
      required: [type]
      type: object
    HistoryEntry:
      properties:
        alias:
          type: [string, 'null']
        author: {type: string}
        digest:
          type: [string, 'null']
        evidence: {}
        id: {type: integer}
        kind:
          enum: [registered, proposed, moved, rolled_back, removed, refused, withdrawn, allowed, deleted, threshold]
          type: string
        name: {type: string}
        note: {type: string}
        previous:
          type: [integer, 'null']
        run:
          type: [string, 'null']
        step:
          type: [string, 'null']
        time: {type: number}
        version:
          type: [integer, 'null']
      required: [id, name, kind, alias, version, previous, digest, time, author, run, step, note, evidence]
      type: object
    HostHistory:
      properties:
        curves:
          additionalProperties: {$ref: '#/components/schemas/ChartLine'}
          type: object
        from: {type: number}
        to: {type: number}
      required: [from, to, curves]
      type: object
    HostReading:
      properties:
        cpu: {type: number}
        cpus: {type: integer}
        cuda:
          type: [number, 'null']
        disk_free: {type: integer}
        gpus:
          items: {$ref: '#/components/schemas/GpuReading'}
          type: array
        host: {type: string}
        memory: {type: number}
        memory_total: {type: number}
        no_gpus_because: {type: string}
        target: {type: string}
        time: {type: number}
        version: {type: integer}
      required: [version, time, host, cpus, cuda, gpus]
      type: object
    ImportedEvents:
      properties:
        abandoned: {type: integer}
        faults:
          items: {type: string}
          type: array
        points: {type: integer}
      required: [points, abandoned, faults]
      type: object
    ImportedWandbFile:
      properties:
        faults:
          items: {type: string}
          type: array
        points: {type: integer}
      required: [points, faults]
      type: object
    IssuedToken:
      properties:
        name: {type: string}
        role:
          enum: [viewer, runner, promoter, admin]
          type: string
        token: {type: string}
      required: [name, role, token]
      type: object
    IterationCounts:
      properties:
        ended: {type: integer}
        failed: {type: integer}
        total: {type: integer}
      required: [total, ended, failed]
      type: object
    KeptFiles:
      properties:
        count: {type: integer}
        folder: {type: string}
        size: {type: integer}
      required: [count, size, folder]
      type: object
    KernelCost:
      properties:
        calls: {type: integer}
        name: {type: string}
        seconds: {type: number}
      required: [name, calls, seconds]
      type: object
    KubernetesOptions:
      properties:
        image: {type: string}
        storage: {type: string}
      type: object
    LabelEvidence:
      properties:
        candidate:
          type: [number, 'null']
        champion:
          type: [number, 'null']
        delta:
          type: [number, 'null']
        gain:
          type: [number, 'null']
        interval:
          items: {type: number}
          maxItems: 2
          minItems: 2
          type: [array, 'null']
        last_label:
          type: [number, 'null']
        margin:
          type: [number, 'null']
        metric: {type: string}
        no_worse: {type: boolean}
        rows: {type: integer}
        verdict:
          enum: [better, worse, inconclusive]
          type: string
      required: [rows, verdict, no_worse, last_label]
      type: object
    LabelReceipt:
      properties:
        ambiguous: {type: integer}
        examples:
          items: {type: string}
          type: array
        invalid: {type: integer}
        labels: {type: integer}
        sampled: {type: boolean}
        unknown: {type: integer}
      required: [labels, unknown, ambiguous, invalid, examples, sampled]
      type: object
    LabelledTable:
      properties:
        table: {type: string}
      required: [table]
      type: object
    LateLabel:
      properties:
        id: {}
        label: {}
        row: {}
        time: {}
      type: object
    LateLabels:
      properties:
        labels:
          items: {$ref: '#/components/schemas/LateLabel'}
          type: array
      required: [labels]
      type: object
    LatencyPercentiles:
      properties:
        p50:
          type: [number, 'null']
        p95:
          type: [number, 'null']
        p99:
          type: [number, 'null']
      required: [p50, p95, p99]
      type: object
    LaunchSettings:
      properties:
        environment:
          additionalProperties: {type: string}
          type: object
        folder: {type: string}
        no_containers: {type: boolean}
        token: {type: string}
      required: [token]
      type: object
    LineageEdge:
      properties:
        from: {type: string}
        made_from: {type: boolean}
        to: {type: string}
      required: [from, to, made_from]
      type: object
    LineageGraph:
      properties:
        edges:
          items: {$ref: '#/components/schemas/LineageEdge'}
          type: array
        nodes:
          items: {$ref: '#/components/schemas/LineageNode'}
          type: array
        subject: {type: string}
        versions: {type: integer}
      required: [subject, nodes, edges]
      type: object
    LineageInput:
      properties:
        digest:
          type: [string, 'null']
        from: {type: string}
        step: {type: string}
      required: [from, step, digest]
      type: object
    LineageNode:
      properties:
        detail: {type: string}
        digest: {type: string}
        files:
          items: {type: string}
          type: array
        id: {type: string}
        kind:
          enum: [data, code, step, run, version, folder, import]
          type: string
        label: {type: string}
        parameters: {}
        path: {type: string}
        reference: {type: string}
        run: {type: string}
      required: [id, kind, label, detail]
      type: object
    LineageStep:
      properties:
        code:
          additionalProperties: {type: string}
          type: object
        command:
          items: {type: string}
          type: array
        compute:
          additionalProperties: {}
          type: object
        ended: {type: number}
        env:
          additionalProperties: {type: string}
          type: object
        files:
          additionalProperties: {type: string}
          type: object
        inputs:
          additionalProperties: {$ref: '#/components/schemas/LineageInput'}
          type: object
        outputs:
          additionalProperties: {$ref: '#/components/schemas/Output'}
          type: object
        packages:
          additionalProperties: {}
          type: object
        parameters: {}
        paths:
          additionalProperties: {type: string}
          type: [object, 'null']
        program: {type: string}
        run: {type: string}
        step: {type: string}
        uses: {type: string}
      required: [step, uses, run, ended, inputs, outputs]
      type: object
    LiveScore:
      properties:
        from: {type: number}
        metrics:
          additionalProperties:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: object
        model: {type: string}
        positive: {type: string}
        rows: {type: integer}
        to: {type: number}
      required: [rows, from, to, metrics]
      type: object
    LoadLevel:
      properties:
        clients: {type: integer}
        errors: {type: integer}
        generation: {$ref: '#/components/schemas/GenerationSpeed'}
        p50:
          type: [number, 'null']
        p95:
          type: [number, 'null']
        p99:
          type: [number, 'null']
        per_second: {type: number}
      required: [clients, per_second, errors, p50, p95, p99]
      type: object
    LoadTestOptions:
      properties:
        request: {}
        seconds: {type: number}
      type: object
    LogMatches:
      properties:
        count: {type: integer}
        lines:
          items: {type: integer}
          type: array
      required: [count, lines]
      type: object
    LogPage:
      properties:
        first: {type: integer}
        line: {type: integer}
        lines:
          items: {type: string}
          type: array
        total: {type: integer}
      required: [total, first, lines]
      type: object
    LoggedRequest:
      properties:
        id: {type: string}
        model: {type: string}
        model_version: {type: integer}
        predictions: {}
        request: {}
        seconds: {type: number}
        time: {type: number}
        version: {type: integer}
      required: [version, id, time, seconds, model, model_version, request, predictions]
      type: object
    MachineAmounts:
      properties:
        cpus: {type: integer}
        gpus: {type: integer}
        memory: {type: number}
        target: {type: string}
      type: object
    MachineType:
      properties:
        cpus: {type: integer}
        gpus: {type: integer}
        memory: {type: number}
        name: {type: string}
        own: {type: boolean}
        target: {type: string}
      required: [name, own]
      type: object
    MediaHistogram:
      properties:
        counts:
          items: {type: number}
          type: array
        edges:
          items: {type: number}
          type: array
      required: [edges, counts]
      type: object
    MediaItem:
      properties:
        base64: {type: string}
        caption: {type: string}
        digest: {type: string}
        fault: {type: string}
        histogram: {$ref: '#/components/schemas/MediaHistogram'}
        table: {$ref: '#/components/schemas/MediaTable'}
        text: {type: string}
      required: [caption]
      type: object
    MediaItems:
      properties:
        at:
          type: [integer, 'null']
        items:
          items: {$ref: '#/components/schemas/MediaItem'}
          type: array
        total: {type: integer}
      required: [at, total, items]
      type: object
    MediaSeries:
      properties:
        at:
          items: {type: integer}
          type: array
        kind:
          enum: [image, audio, text, table, histogram]
          type: string
        name: {type: string}
        step: {type: string}
      required: [step, name, kind, at]
      type: object
    MediaTable:
      properties:
        columns:
          items: {type: string}
          type: array
        rows:
          items:
            items: {type: string}
            type: array
          type: array
        total: {type: integer}
      required: [columns, rows, total]
      type: object
    MetricBucket:
      properties:
        max:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        min:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        nan: {type: integer}
        step: {type: integer}
      required: [step, min, max]
      type: object
    MetricSample:
      properties:
        step: {type: integer}
        time: {type: number}
        value:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
      required: [step, time, value]
      type: object
    MlflowAdded:
      properties:
        count: {type: integer}
        faults:
          items: {type: string}
          type: array
        new: {type: boolean}
      required: [new, count, faults]
      type: object
    MlflowExperiment:
      properties:
        created: {type: number}
        id: {type: string}
        name: {type: string}
        tags:
          additionalProperties: {type: string}
          type: object
        updated: {type: number}
      type: object
    MlflowModel:
      properties:
        aliases:
          additionalProperties: {type: integer}
          type: object
        created: {type: number}
        description: {type: string}
        hold: {type: string}
        name: {type: string}
        store: {type: string}
        tags:
          additionalProperties: {type: string}
          type: object
        versions:
          items: {$ref: '#/components/schemas/MlflowVersion'}
          type: array
      required: [name]
      type: object
    MlflowOutline:
      properties:
        experiments:
          items: {$ref: '#/components/schemas/MlflowExperiment'}
          type: array
        runs:
          items: {type: string}
          type: array
        versions:
          items: {type: string}
          type: array
      type: object
    MlflowVersion:
      properties:
        created: {type: number}
        description: {type: string}
        files:
          additionalProperties: {type: string}
          type: object
        logged_model: {type: string}
        number: {type: integer}
        run: {type: string}
        stage: {type: string}
        tags:
          additionalProperties: {type: string}
          type: object
      type: object
    ModelDeleted:
      properties:
        deleted: {type: string}
      required: [deleted]
      type: object
    ModelDifference:
      properties:
        baseline: {$ref: '#/components/schemas/DifferenceSide'}
        candidate: {$ref: '#/components/schemas/DifferenceSide'}
        links:
          items: {$ref: '#/components/schemas/DifferenceLink'}
          type: array
        steps:
          items: {$ref: '#/components/schemas/StepDifference'}
          type: array
        summary: {type: string}
      required: [summary, steps, links, baseline, candidate]
      type: object
    ModelSchema:
      properties:
        derived:
          items: {$ref: '#/components/schemas/SchemaDerivation'}
          type: array
        inputs:
          items: {$ref: '#/components/schemas/SchemaInput'}
          type: array
        kind: {type: string}
        target: {$ref: '#/components/schemas/SchemaTarget'}
        task: {type: string}
      required: [inputs]
      type: object
    ModelTraining:
      properties:
        metrics:
          items: {type: string}
          type: array
        run: {type: string}
        step: {type: string}
        uses: {type: string}
      required: [run, step, uses, metrics]
      type: object
    ModelVersion:
      properties:
        aliases:
          items: {type: string}
          type: array
        author: {type: string}
        created: {type: number}
        description: {type: string}
        digest: {type: string}
        evaluation:
          type: [string, 'null']
        labels:
          additionalProperties: {type: string}
          type: object
        metrics:
          additionalProperties:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: object
        name: {type: string}
        origin: {$ref: '#/components/schemas/VersionOrigin'}
        path: {type: string}
        positive:
          type: [string, 'null']
        run: {type: string}
        table:
          type: [string, 'null']
        threshold: {$ref: '#/components/schemas/DecisionThreshold'}
        version: {type: integer}
      required: [name, version, aliases, metrics, digest, path, evaluation, table, positive, created, description, labels, author, origin]
      type: object
    ModelsEvent:
      properties:
        type: {const: models, type: string}
      required: [type]
      type: object
    MonitoredFeature:
      properties:
        bins:
          items: {}
          type: array
        categorical: {type: boolean}
        drift: {$ref: '#/components/schemas/DriftFinding'}
        earlier: {$ref: '#/components/schemas/FeatureCounts'}
        live: {$ref: '#/components/schemas/FeatureCounts'}
        name: {type: string}
        skew: {$ref: '#/components/schemas/DriftFinding'}
        training:
          anyOf:
          - {$ref: '#/components/schemas/FeatureCounts'}
          - {type: 'null'}
        type: {type: string}
      required: [name, type, categorical, bins, training, live, earlier, skew, drift]
      type: object
    MonitoringReport:
      properties:
        alerts:
          items: {$ref: '#/components/schemas/EndpointAlert'}
          type: array
        features:
          items: {$ref: '#/components/schemas/MonitoredFeature'}
          type: array
        history:
          items: {$ref: '#/components/schemas/LiveScore'}
          type: array
        model: {type: string}
        scores:
          items: {$ref: '#/components/schemas/LiveScore'}
          type: array
        threshold: {type: number}
        trend: {$ref: '#/components/schemas/ScoreTrend'}
        window: {type: number}
      required: [model, window, threshold, features, scores, history, trend, alerts]
      type: object
    NewTrigger:
      properties:
        caller_folder: {type: string}
        file: {type: string}
        id: {type: string}
        kind: {type: string}
        name: {type: string}
        overlap: {type: string}
        params:
          additionalProperties: {}
          type: object
        pass:
          additionalProperties: {type: string}
          type: object
        paused: {type: boolean}
        search_path: {type: string}
        source:
          additionalProperties: {}
          type: object
        version: {type: integer}
      required: [name, file, kind]
      type: object
    NewVersion:
      properties:
        aliases:
          items: {type: string}
          type: array
        author: {type: string}
        description: {type: string}
        evaluation: {}
        evidence: {}
        files: {}
        from: {type: string}
        labels:
          additionalProperties: {}
          type: object
        metrics:
          additionalProperties: {}
          type: object
        name: {type: string}
        note: {type: string}
        port: {type: string}
        run: {type: string}
        step: {type: string}
      required: [name]
      type: object
    NonFiniteCounts:
      properties:
        above: {type: integer}
        below: {type: integer}
        nan: {type: integer}
        x: {type: number}
      required: [x, nan, above, below]
      type: object
    Notice:
      properties:
        id: {type: integer}
        kind: {type: string}
        subject: {type: string}
        text: {type: string}
        time: {type: number}
      required: [id, time, kind, subject, text]
      type: object
    NoticeEvent:
      properties:
        notice: {$ref: '#/components/schemas/Notice'}
        type: {const: notice, type: string}
      required: [notice, type]
      type: object
    OnnxCheck:
      properties:
        generated_rows: {type: integer}
        largest_difference: {type: number}
        stored_rows: {type: integer}
      required: [stored_rows, generated_rows, largest_difference]
      type: object
    OnnxExport:
      properties:
        check:
          anyOf:
          - {$ref: '#/components/schemas/OnnxCheck'}
          - {type: 'null'}
        digest: {type: string}
        warnings:
          items: {type: string}
          type: array
      required: [digest, check, warnings]
      type: object
    OpenedImport:
      properties:
        id: {type: string}
        new: {type: boolean}
        stored_bytes:
          additionalProperties: {type: integer}
          type: object
      required: [id, new, stored_bytes]
      type: object
    OpenedMlflowImport:
      properties:
        deleted:
          items: {type: string}
          type: array
        stamps:
          additionalProperties: {type: string}
          type: object
        versions:
          items: {type: string}
          type: array
      required: [stamps, deleted, versions]
      type: object
    Output:
      properties:
        count: {type: integer}
        digest: {type: string}
        path: {type: string}
        size: {type: integer}
        type: {type: string}
        value: {}
      required: [type, digest, size]
      type: object
    PanelCurve:
      properties:
        curve: {$ref: '#/components/schemas/ChartCurve'}
        from_log: {type: boolean}
        run: {type: integer}
        value: {type: integer}
      required: [run, value, from_log, curve]
      type: object
    PanelData:
      properties:
        curves:
          items: {$ref: '#/components/schemas/PanelCurve'}
          type: array
        from: {type: number}
        missing:
          items: {type: string}
          type: array
        rows:
          items:
            items: {}
            type: array
          type: array
        to: {type: number}
      required: [from, to, curves, rows, missing]
      type: object
    PanelRequest:
      properties:
        columns: {maximum: 2000, minimum: 1, type: integer}
        from: {type: number}
        panel: {$ref: '#/components/schemas/BoardPanel'}
        runs:
          items: {type: string}
          type: array
        to: {type: number}
      required: [runs]
      type: object
    Plan:
      properties:
        pipeline: {type: string}
        steps:
          additionalProperties: {$ref: '#/components/schemas/PlannedStep'}
          type: object
      required: [pipeline, steps]
      type: object
    PlannedStep:
      properties:
        cached: {type: boolean}
        cached_from: {$ref: '#/components/schemas/StepRef'}
        last_seconds: {type: number}
        outputs:
          additionalProperties: {$ref: '#/components/schemas/Output'}
          type: object
        position: {type: integer}
        reason: {type: string}
        skipped: {type: boolean}
      required: [cached, reason, position]
      type: object
    PointsEvent:
      properties:
        new_series: {type: boolean}
        run: {type: string}
        type: {const: points, type: string}
      required: [run, new_series, type]
      type: object
    PreviewColumn:
      properties:
        name: {type: string}
        type: {type: string}
      required: [name, type]
      type: object
    PreviewFault:
      properties:
        message: {type: string}
        step: {type: string}
      required: [step, message]
      type: object
    PreviewHistogram:
      properties:
        counts:
          items: {type: integer}
          type: array
        labels:
          items: {type: string}
          type: array
        max: {type: string}
        min: {type: string}
        missing: {type: integer}
        name: {type: string}
        relation: {$ref: '#/components/schemas/TargetRelation'}
        type: {type: string}
      required: [name, type, missing, counts]
      type: object
    PreviewPage:
      properties:
        columns:
          items: {$ref: '#/components/schemas/PreviewColumn'}
          type: array
        rows:
          items:
            items:
              type: [string, 'null']
            type: array
          type: array
        total: {type: integer}
      required: [total, columns, rows]
      type: object
    PreviewedStep:
      properties:
        id: {type: string}
        inputs:
          additionalProperties: {type: string}
          type: object
        uses: {type: string}
        with: {}
      type: object
    ProjectSummary:
      properties:
        endpoints:
          items: {type: string}
          type: array
        last_started: {type: number}
        models:
          items: {type: string}
          type: array
        name: {type: string}
        runs: {type: integer}
      required: [name, runs, last_started, models, endpoints]
      type: object
    QueueEntry:
      properties:
        even: {type: boolean}
        gpus:
          items: {type: string}
          type: array
        reason: {type: string}
        run: {type: string}
        since: {type: number}
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        step: {type: string}
        target: {type: string}
        title: {type: string}
        workers: {type: integer}
      required: [run, title, step, state, reason, target, workers, gpus, even, since]
      type: object
    RankStack:
      properties:
        frames:
          items: {$ref: '#/components/schemas/StackFrame'}
          type: array
        pid: {type: integer}
        problem: {type: string}
        program: {type: string}
        rank: {type: integer}
        running: {type: boolean}
        step: {type: string}
      required: [step, rank, pid, program, running, frames, problem]
      type: object
    ReadingOptions:
      properties:
        name: {type: string}
        with: {}
      type: object
    Refusal:
      properties:
        error: {type: string}
      required: [error]
      type: object
    RegisteredModel:
      properties:
        aliases:
          additionalProperties: {type: integer}
          type: object
        created: {type: number}
        description: {type: string}
        labels:
          additionalProperties: {type: string}
          type: object
        name: {type: string}
        versions: {type: integer}
      required: [name, description, labels, created, versions, aliases]
      type: object
    RemovedTarget:
      properties:
        removed: {type: string}
      required: [removed]
      type: object
    ReplayFailure:
      properties:
        error: {type: string}
        id: {type: string}
        status: {type: integer}
      required: [id, status, error]
      type: object
    ReplayLatency:
      properties:
        candidate: {$ref: '#/components/schemas/LatencyPercentiles'}
        logged: {$ref: '#/components/schemas/LatencyPercentiles'}
      required: [logged, candidate]
      type: object
    ReplayOptions:
      properties:
        count: {type: integer}
        model: {type: string}
      required: [model]
      type: object
    ReplayReport:
      properties:
        changed: {type: integer}
        changes:
          items: {$ref: '#/components/schemas/ChangedAnswer'}
          type: array
        errors: {type: integer}
        failures:
          items: {$ref: '#/components/schemas/ReplayFailure'}
          type: array
        latency: {$ref: '#/components/schemas/ReplayLatency'}
        model: {type: string}
        requests: {type: integer}
        rows: {type: integer}
      required: [model, requests, rows, changed, errors, changes, failures, latency]
      type: object
    ResidualHistogram:
      properties:
        edges:
          items: {type: number}
          type: array
        rows:
          items: {type: integer}
          type: array
      required: [edges, rows]
      type: object
    Residuals:
      properties:
        actual:
          items: {type: number}
          type: array
        histogram: {$ref: '#/components/schemas/ResidualHistogram'}
        predicted:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: array
        row:
          items: {type: integer}
          type: array
      required: [row, actual, predicted, histogram]
      type: object
    Rollout:
      properties:
        aliases:
          items: {type: string}
          type: array
        candidate: {type: string}
        champion: {type: string}
        ended:
          type: [number, 'null']
        evidence:
          anyOf:
          - {$ref: '#/components/schemas/RolloutEvidence'}
          - {type: 'null'}
        id: {type: integer}
        percent: {type: integer}
        reason: {type: string}
        rules:
          additionalProperties: {}
          type: object
        shadow: {type: boolean}
        started: {type: number}
        state:
          enum: [waiting, running, promoted, withdrawn, expired, replaced]
          type: string
      required: [id, state, candidate, champion, percent, shadow, aliases, rules, started, ended, evidence, reason]
      type: object
    RolloutEvidence:
      properties:
        candidate: {$ref: '#/components/schemas/RolloutSide'}
        champion: {$ref: '#/components/schemas/RolloutSide'}
        errors:
          enum: [fine, worse, inconclusive]
          type: string
        labels:
          anyOf:
          - {$ref: '#/components/schemas/LabelEvidence'}
          - {type: 'null'}
        latency:
          enum: [fine, worse, inconclusive]
          type: string
      required: [champion, candidate, errors, latency, labels]
      type: object
    RolloutSide:
      properties:
        errors: {type: integer}
        p50:
          type: [number, 'null']
        p95:
          type: [number, 'null']
        requests: {type: integer}
      required: [requests, errors, p50, p95]
      type: object
    RowExplanation:
      properties:
        contributions:
          items: {$ref: '#/components/schemas/Contribution'}
          type: array
        label: {type: string}
        mean:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        prediction:
          anyOf:
          - {type: number}
          - enum: [NaN, Infinity, -Infinity]
            type: string
        rows: {type: integer}
      required: [prediction, mean, rows, contributions]
      type: object
    RowsChoice:
      properties:
        label: {type: string}
        'on': {type: string}
        rows:
          type: [integer, 'null']
      required: ['on', rows, label]
      type: object
    Run:
      properties:
        cancelling: {type: boolean}
        ended:
          type: [number, 'null']
        file: {type: string}
        fork_of: {$ref: '#/components/schemas/ForkOrigin'}
        id: {type: string}
        name: {type: string}
        note: {type: string}
        params: {}
        pausing: {type: boolean}
        pipeline: {type: string}
        project: {type: string}
        reason: {type: string}
        retry_of: {type: string}
        source: {type: string}
        started: {type: number}
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        steps:
          additionalProperties: {$ref: '#/components/schemas/Step'}
          type: object
        tags:
          additionalProperties: {type: string}
          type: object
        waited: {type: number}
        waiting_since: {type: number}
      required: [id, pipeline, file, params, source, name, note, tags, project, state, reason, cancelling, started, ended]
      type: object
    RunAlert:
      properties:
        attempt: {type: integer}
        kind: {type: string}
        step: {type: string}
        text: {type: string}
        time: {type: number}
      required: [step, attempt, kind, text, time]
      type: object
    RunChanges:
      properties:
        name: {type: string}
        note: {type: string}
        project: {type: string}
        tags:
          additionalProperties:
            type: [string, 'null']
          type: object
      type: object
    RunDeletedEvent:
      properties:
        run: {type: string}
        type: {const: deleted, type: string}
      required: [run, type]
      type: object
    RunDetails:
      properties:
        alerts:
          items: {$ref: '#/components/schemas/RunAlert'}
          type: array
        id: {type: string}
        name: {type: string}
        params:
          additionalProperties: {}
          type: object
        pipeline: {type: string}
        project: {}
        steps:
          additionalProperties: {$ref: '#/components/schemas/StepActivity'}
          type: object
        usage: {$ref: '#/components/schemas/RunUsage'}
      required: [id, name, pipeline, params, project, steps, usage, alerts]
      type: object
    RunDifference:
      properties:
        baseline: {type: string}
        changes:
          items: {$ref: '#/components/schemas/CodeFileChange'}
          type: array
        files: {type: integer}
        run: {type: string}
      required: [baseline, run, files, changes]
      type: object
    RunEvent:
      properties:
        run: {$ref: '#/components/schemas/Run'}
        type: {const: run, type: string}
      required: [run, type]
      type: object
    RunQuery:
      properties:
        columns:
          items: {type: string}
          type: array
        default_columns: {type: boolean}
        descending: {type: boolean}
        filter: {type: string}
        limit: {minimum: 0, type: integer}
        project: {type: string}
        runs:
          items: {type: string}
          type: array
        sort: {type: string}
      type: object
    RunRow:
      properties:
        alerts: {type: integer}
        cancelling: {type: boolean}
        ended:
          type: [number, 'null']
        file: {type: string}
        fork_of: {$ref: '#/components/schemas/ForkOrigin'}
        id: {type: string}
        label: {type: string}
        name: {type: string}
        note: {type: string}
        params: {}
        pausing: {type: boolean}
        pipeline: {type: string}
        project: {type: string}
        reason: {type: string}
        retry_of: {type: string}
        source: {type: string}
        started: {type: number}
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        steps:
          additionalProperties: {$ref: '#/components/schemas/Step'}
          type: object
        tags:
          additionalProperties: {type: string}
          type: object
        values:
          items: {}
          type: array
        waited: {type: number}
        waiting_since: {type: number}
      required: [id, pipeline, file, params, source, name, note, tags, project, state, reason, cancelling, started, ended, values, alerts, label]
      type: object
    RunTable:
      properties:
        columns:
          items: {type: string}
          type: array
        matching: {type: integer}
        rows:
          items: {$ref: '#/components/schemas/RunRow'}
          type: array
        total: {type: integer}
      required: [columns, rows, matching, total]
      type: object
    RunUsage:
      properties:
        cost:
          type: [number, 'null']
        currency: {type: string}
        gpu_hours: {type: number}
        kilowatt_hours:
          type: [number, 'null']
      required: [gpu_hours, kilowatt_hours, cost, currency]
      type: object
    SavedCheckpoint:
      properties:
        number:
          type: [integer, 'null']
        size: {type: integer}
        time: {type: number}
      required: [number, time, size]
      type: object
    ScheduledTime:
      properties:
        text: {type: string}
        time: {type: integer}
      required: [time, text]
      type: object
    SchemaDerivation:
      properties:
        expression: {type: string}
        name: {type: string}
      required: [name, expression]
      type: object
    SchemaInput:
      properties:
        categories: {}
        made_by: {type: string}
        name: {}
        required: {type: boolean}
        shape: {}
        type: {}
      required: [name, type]
      type: object
    SchemaTarget:
      properties:
        classes: {}
        name: {}
      required: [name, classes]
      type: object
    ScoreTrend:
      properties:
        earlier: {type: number}
        metric: {type: string}
        rows: {type: integer}
        state:
          enum: [quiet, alert, not enough data, no training data]
          type: string
        value: {type: number}
      required: [state]
      type: object
    SecretValue:
      properties:
        value: {type: string}
      required: [value]
      type: object
    SeriesSource:
      properties:
        from_log: {type: boolean}
        gpus:
          items: {$ref: '#/components/schemas/UsedGpu'}
          type: array
        names:
          items: {type: string}
          type: array
        rank: {type: integer}
        step: {type: string}
        uses: {type: string}
      required: [step, uses, rank, names, gpus, from_log]
      type: object
    ServedVersion:
      properties:
        cache_usage: {type: number}
        errors: {type: integer}
        history:
          items:
            items:
              anyOf:
              - {type: integer}
              - type: [number, 'null']
            maxItems: 5
            minItems: 5
            type: array
          type: array
        model: {type: string}
        p50:
          type: [number, 'null']
        p95:
          type: [number, 'null']
        p99:
          type: [number, 'null']
        per_second: {type: number}
        percent: {type: integer}
        pids:
          items: {type: integer}
          type: array
        problem: {type: string}
        replicas: {type: integer}
        requests: {type: integer}
        starting: {type: integer}
        waiting: {type: integer}
      required: [model, percent, replicas, starting, pids, problem, waiting, requests, errors, per_second, p50, p95, p99]
      type: object
    SetupCheck:
      properties:
        detail: {type: string}
        name: {type: string}
        ok: {type: boolean}
      required: [name, ok, detail]
      type: object
    SetupReport:
      properties:
        checks:
          items: {$ref: '#/components/schemas/SetupCheck'}
          type: array
        ok: {type: boolean}
      required: [ok, checks]
      type: object
    StackFrame:
      properties:
        file: {type: string}
        function: {type: string}
        line: {type: integer}
      required: [function, file, line]
      type: object
    Step:
      properties:
        attempts: {type: integer}
        best_trial: {$ref: '#/components/schemas/BestTrial'}
        cached_from: {$ref: '#/components/schemas/StepRef'}
        ended:
          type: [number, 'null']
        exit_code: {type: integer}
        item: {}
        iterations: {$ref: '#/components/schemas/IterationCounts'}
        kept: {$ref: '#/components/schemas/KeptFiles'}
        log_tail:
          items: {type: string}
          type: array
        metrics:
          additionalProperties:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: object
        metrics_from_log: {type: boolean}
        outputs:
          additionalProperties: {$ref: '#/components/schemas/Output'}
          type: object
        position: {type: integer}
        progress: {type: number}
        rank: {type: integer}
        reason: {type: string}
        reason_to_run: {type: string}
        roles:
          items: {type: string}
          type: array
        signal: {type: integer}
        started:
          type: [number, 'null']
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        trials: {$ref: '#/components/schemas/TrialCounts'}
        uses: {type: string}
        waited: {type: number}
        waiting_since: {type: number}
        warnings:
          items: {type: string}
          type: array
        workers: {type: integer}
      required: [state, reason, uses, position, workers, attempts, started, ended, outputs, metrics]
      type: object
    StepActivity:
      properties:
        attempts:
          items: {$ref: '#/components/schemas/Attempt'}
          type: array
        files:
          additionalProperties: {$ref: '#/components/schemas/Output'}
          type: object
        gpus:
          items: {$ref: '#/components/schemas/UsedGpu'}
          type: array
        packages:
          additionalProperties: {}
          type: [object, 'null']
      required: [attempts, files, packages, gpus]
      type: object
    StepChange:
      properties:
        after: {}
        before: {}
        kind:
          enum: [data, code, parameter, wiring, environment, chance]
          type: string
        lines:
          items: {type: string}
          type: array
        name: {type: string}
      required: [kind, name, before, after]
      type: object
    StepDifference:
      properties:
        baseline_step: {type: string}
        baseline_uses: {type: string}
        changes:
          items: {$ref: '#/components/schemas/StepChange'}
          type: array
        id: {type: string}
        shapes_model: {type: boolean}
        state:
          enum: [same, changed, affected, added, removed]
          type: string
        step: {type: string}
        uses: {type: string}
      required: [id, step, uses, state, shapes_model, changes]
      type: object
    StepEvent:
      properties:
        name: {type: string}
        run: {type: string}
        step: {$ref: '#/components/schemas/Step'}
        type: {const: step, type: string}
      required: [run, name, step, type]
      type: object
    StepFile:
      properties:
        executable: {type: boolean}
        link: {type: string}
        modified: {type: integer}
        path: {type: string}
        path_hex: {type: string}
        size: {type: integer}
      required: [path, size, modified]
      type: object
    StepFiles:
      properties:
        files:
          items: {$ref: '#/components/schemas/StepFile'}
          type: array
        folder:
          type: [string, 'null']
      required: [folder, files]
      type: object
    StepPreview:
      properties:
        fault: {$ref: '#/components/schemas/PreviewFault'}
        page: {$ref: '#/components/schemas/PreviewPage'}
        profile:
          items: {$ref: '#/components/schemas/PreviewHistogram'}
          type: array
        sampled: {type: boolean}
        warnings:
          items: {type: string}
          type: array
      required: [sampled, warnings]
      type: object
    StepRef:
      properties:
        run: {type: string}
        step: {type: string}
      required: [run, step]
      type: object
    StepSteering:
      properties:
        checkpoints:
          items: {$ref: '#/components/schemas/SavedCheckpoint'}
          type: array
        finish_warning: {type: string}
        may_finish: {type: boolean}
        pause_warning: {type: string}
        settings:
          additionalProperties: {type: string}
          type: object
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        step: {type: string}
        uses: {type: string}
      required: [step, uses, state, checkpoints, settings, may_finish]
      type: object
    StepsToPreview:
      properties:
        profile: {type: boolean}
        show: {type: string}
        steps:
          items: {$ref: '#/components/schemas/PreviewedStep'}
          type: array
        stored:
          additionalProperties: {type: string}
          type: object
        target: {type: string}
      type: object
    StoppingEvent:
      properties:
        successor: {type: boolean}
        type: {const: stopping, type: string}
      required: [successor, type]
      type: object
    Study:
      properties:
        best:
          anyOf:
          - {$ref: '#/components/schemas/StudyBest'}
          - {type: 'null'}
        ended:
          type: [number, 'null']
        ended_trials: {type: integer}
        pipeline: {type: string}
        reason: {type: string}
        run: {type: string}
        started:
          type: [number, 'null']
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        step: {type: string}
        trials:
          items: {$ref: '#/components/schemas/Trial'}
          type: array
        tune: {$ref: '#/components/schemas/TuneSettings'}
      required: [run, pipeline, step, state, reason, started, ended, tune, ended_trials, best, trials]
      type: object
    StudyBest:
      properties:
        number: {type: integer}
        value: {type: number}
        values: {}
      required: [number, value, values]
      type: object
    StudySummary:
      properties:
        best:
          anyOf:
          - {$ref: '#/components/schemas/StudyBest'}
          - {type: 'null'}
        ended:
          type: [number, 'null']
        ended_trials: {type: integer}
        pipeline: {type: string}
        reason: {type: string}
        run: {type: string}
        started:
          type: [number, 'null']
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused]
          type: string
        step: {type: string}
        tune: {$ref: '#/components/schemas/TuneSettings'}
      required: [run, pipeline, step, state, reason, started, ended, tune, ended_trials, best]
      type: object
    Submission:
      properties:
        caller_folder: {type: string}
        environment:
          additionalProperties: {type: string}
          type: object
        file: {type: string}
        force:
          items: {type: string}
          type: array
        fork: {$ref: '#/components/schemas/Fork'}
        id: {type: string}
        no_cache: {type: boolean}
        no_containers: {type: boolean}
        params:
          additionalProperties: {}
          type: object
        project: {}
        project_name: {type: string}
        retry_of: {type: string}
        snapshots:
          additionalProperties: {}
          type: object
        target: {type: string}
        text: {type: string}
        until: {type: string}
        version: {type: integer}
      required: [text]
      type: object
    Target:
      properties:
        drained: {type: boolean}
        kind: {type: string}
        name: {type: string}
        problem: {type: string}
        running: {type: integer}
        settings: {}
        summary: {type: string}
        waiting: {type: integer}
      required: [name, kind, settings, drained, running, waiting, problem, summary]
      type: object
    TargetDefinition:
      properties:
        kind: {type: string}
        settings: {}
      required: [kind]
      type: object
    TargetRelation:
      properties:
        label: {type: string}
        means:
          items:
            type: [number, 'null']
          type: array
        strength: {type: number}
      required: [strength, label, means]
      type: object
    ThresholdChange:
      properties:
        author: {type: string}
        evidence: {}
        note: {type: string}
        positive: {type: string}
        threshold: {type: number}
      type: object
    ThresholdCounts:
      properties:
        fn:
          items: {type: integer}
          type: array
        fp:
          items: {type: integer}
          type: array
        threshold:
          items: {type: number}
          type: array
        tn:
          items: {type: integer}
          type: array
        tp:
          items: {type: integer}
          type: array
      required: [threshold, tp, fp, fn, tn]
      type: object
    TokenEntry:
      properties:
        created: {type: number}
        name: {type: string}
        role:
          enum: [viewer, runner, promoter, admin]
          type: string
      required: [name, role, created]
      type: object
    TokenSettings:
      properties:
        role: {type: string}
        token: {type: string}
      type: object
    TraceFile:
      properties:
        path: {type: string}
        step: {type: string}
      required: [step, path]
      type: object
    TraceLane:
      properties:
        depth: {type: integer}
        name: {type: string}
        spans:
          items: {$ref: '#/components/schemas/TraceSpan'}
          type: array
      required: [name, depth, spans]
      type: object
    TraceSpan:
      properties:
        count: {type: integer}
        depth: {type: integer}
        kind:
          enum: [compute, communication, other]
          type: string
        name: {type: string}
        seconds: {type: number}
        start: {type: number}
      required: [start, seconds, depth, kind, name, count]
      type: object
    TraceSummary:
      properties:
        communication: {type: number}
        compute: {type: number}
        idle: {type: number}
        kernels:
          items: {$ref: '#/components/schemas/KernelCost'}
          type: array
        on_gpu: {type: boolean}
        path: {type: string}
        problem: {type: string}
        rank: {type: integer}
        seconds: {type: number}
        step: {type: string}
      required: [step, path, on_gpu, seconds, compute, communication, idle, kernels]
      type: object
    TraceTimeline:
      properties:
        lanes:
          items: {$ref: '#/components/schemas/TraceLane'}
          type: array
        seconds: {type: number}
      required: [seconds, lanes]
      type: object
    TrafficShare:
      properties:
        model: {type: string}
        percent: {type: integer}
      required: [model]
      type: object
    TrainingBatch:
      properties:
        columns:
          items: {type: string}
          type: array
        rows:
          items: {type: integer}
          type: array
        step: {type: integer}
        values:
          items:
            items:
              type: [string, 'null']
            type: array
          type: array
      required: [step, rows]
      type: object
    Trial:
      properties:
        attempts: {type: integer}
        curve: {$ref: '#/components/schemas/TrialCurve'}
        ended:
          type: [number, 'null']
        number: {type: integer}
        reason: {type: string}
        reports: {type: integer}
        run: {type: string}
        started:
          type: [number, 'null']
        state:
          enum: [pending, queued, running, succeeded, cached, failed, rejected, cancelled, skipped, paused, stopped]
          type: string
        step: {type: string}
        value:
          type: [number, 'null']
        values: {}
      required: [number, values, state, reason, value, reports, attempts, started, ended]
      type: object
    TrialCounts:
      properties:
        ended: {type: integer}
        total: {type: integer}
      required: [ended, total]
      type: object
    TrialCurve:
      properties:
        report:
          items: {type: integer}
          type: array
        value:
          items:
            type: [number, 'null']
          type: array
      required: [report, value]
      type: object
    TriedReading:
      properties:
        columns:
          items: {$ref: '#/components/schemas/PreviewColumn'}
          type: array
        rows:
          items:
            items:
              type: [string, 'null']
            type: array
          type: array
        total: {type: integer}
        warnings:
          items: {type: string}
          type: array
      required: [total, columns, rows, warnings]
      type: object
    Trigger:
      properties:
        caller_folder: {type: string}
        created: {type: number}
        failed: {type: integer}
        file: {type: string}
        id: {type: string}
        kind: {type: string}
        last:
          anyOf:
          - {$ref: '#/components/schemas/Firing'}
          - {type: 'null'}
        name: {type: string}
        next:
          items: {$ref: '#/components/schemas/ScheduledTime'}
          type: array
        overlap: {type: string}
        params:
          additionalProperties: {}
          type: object
        pass:
          additionalProperties: {type: string}
          type: object
        paused: {type: boolean}
        problem: {type: string}
        search_path: {type: string}
        secret: {type: string}
        source:
          additionalProperties: {}
          type: object
        summary: {type: string}
        url: {type: string}
        version: {type: integer}
        waiting: {type: integer}
      required: [id, version, name, file, kind, source, params, pass, search_path, paused, created, summary, problem, waiting, failed, last, next]
      type: object
    TriggerDefinition:
      properties:
        caller_folder: {type: string}
        file: {type: string}
        kind: {type: string}
        name: {type: string}
        overlap: {type: string}
        params:
          additionalProperties: {}
          type: object
        pass:
          additionalProperties: {type: string}
          type: object
        search_path: {type: string}
        source:
          additionalProperties: {}
          type: object
        version: {type: integer}
      required: [name, file, kind]
      type: object
    TriggersEvent:
      properties:
        name: {type: string}
        trouble: {type: string}
        type: {const: triggers, type: string}
      required: [name, trouble, type]
      type: object
    TuneSettings:
      properties:
        goal: {type: string}
        max_failed: {type: integer}
        measurement: {type: string}
        metric: {type: string}
        parallel: {type: integer}
        search: {type: string}
        seed: {type: integer}
        space:
          items: {$ref: '#/components/schemas/TunedParameter'}
          type: array
        stopping: {type: string}
        trials: {type: integer}
        warmup: {type: integer}
      required: [metric, goal, measurement, search, trials, parallel, max_failed, stopping, warmup, seed, space]
      type: object
    TunedParameter:
      properties:
        max: {type: number}
        min: {type: number}
        name: {type: string}
        scale: {type: string}
        type: {type: string}
        values:
          items: {}
          type: array
      required: [name, type]
      type: object
    UncomparedVersion:
      properties:
        digest: {type: string}
        evaluated_rows:
          type: [integer, 'null']
        name: {type: string}
        reference: {type: string}
        runnable: {type: boolean}
        size: {type: integer}
        version: {type: integer}
      required: [reference, name, version, digest, runnable, size, evaluated_rows]
      type: object
    UploadedArtifact:
      properties:
        digest: {type: string}
      required: [digest]
      type: object
    UploadedBatch:
      properties:
        files: {type: integer}
      required: [files]
      type: object
    UsedGpu:
      properties:
        host: {type: string}
        index: {type: integer}
        name: {type: string}
        rank: {type: integer}
        uuid: {type: string}
      required: [rank, host, index, uuid, name]
      type: object
    VersionAllowed:
      properties:
        name: {type: string}
        version: {type: integer}
        was_blocked: {type: boolean}
      required: [name, version, was_blocked]
      type: object
    VersionDetails:
      properties:
        aliases:
          items: {type: string}
          type: array
        author: {type: string}
        created: {type: number}
        description: {type: string}
        digest: {type: string}
        evaluation:
          type: [string, 'null']
        evaluations:
          items: {$ref: '#/components/schemas/VersionEvaluation'}
          type: array
        labels:
          additionalProperties: {type: string}
          type: object
        metrics:
          additionalProperties:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: object
        name: {type: string}
        origin: {$ref: '#/components/schemas/VersionOrigin'}
        path: {type: string}
        positive:
          type: [string, 'null']
        run: {type: string}
        schema: {$ref: '#/components/schemas/ModelSchema'}
        table:
          type: [string, 'null']
        threshold: {$ref: '#/components/schemas/DecisionThreshold'}
        used_by:
          items: {type: string}
          type: array
        version: {type: integer}
      required: [name, version, aliases, metrics, digest, path, evaluation, table, positive, created, description, labels, author, origin, schema,
        used_by, evaluations]
      type: object
    VersionEvaluation:
      properties:
        created: {type: number}
        digest: {type: string}
        metrics:
          additionalProperties:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: object
        positive:
          type: [string, 'null']
        table:
          type: [string, 'null']
      required: [digest, table, positive, metrics, created]
      type: object
    VersionExplanation:
      properties:
        explanation: {$ref: '#/components/schemas/RowExplanation'}
        reference: {type: string}
        unavailable: {type: string}
      required: [reference]
      type: object
    VersionImportance:
      properties:
        deviation:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: array
        mean:
          items:
            anyOf:
            - {type: number}
            - enum: [NaN, Infinity, -Infinity]
              type: string
          type: array
        reference: {type: string}
        unavailable: {type: string}
      required: [reference]
      type: object
    VersionLatency:
      properties:
        reference: {type: string}
        row_seconds: {type: number}
        row_seconds_p95: {type: number}
        rows_per_second: {type: number}
        size: {type: integer}
        unavailable: {type: string}
      required: [reference, size]
      type: object
    VersionOrigin:
      properties:
        from: {type: string}
        kind:
          enum: [step, folder, mlflow, import]
          type: string
        logged_model: {type: integer}
        pipeline: {type: string}
        run_id: {type: string}
        samples: {type: string}
      required: [kind]
      type: object
    VersionPage:
      properties:
        matching: {type: integer}
        positions:
          additionalProperties: {type: integer}
          type: object
        versions:
          items: {$ref: '#/components/schemas/ModelVersion'}
          type: array
      required: [versions, matching, positions]
      type: object
    VersionsToLocate:
      properties:
        locate:
          items: {type: string}
          type: array
      type: object
    WandbImport:
      properties:
        id: {type: string}
        name: {type: string}
        stored_bytes:
          additionalProperties: {type: integer}
          type: object
      required: [id, name, stored_bytes]
      type: object
    WantedArtifacts:
      properties:
        digests:
          items: {type: string}
          type: array
        hold: {type: string}
        sizes:
          items: {type: number}
          type: array
      required: [digests]
      type: object
    WorkspaceSettings:
      properties:
        alert_after_seconds: {type: number}
        currency: {type: string}
        gpu_hour_price:
          type: [number, 'null']
        kilowatt_hour_price:
          type: [number, 'null']
      required: [gpu_hour_price, kilowatt_hour_price, currency, alert_after_seconds]
      type: object
  securitySchemes:
    token: {scheme: bearer, type: http}
