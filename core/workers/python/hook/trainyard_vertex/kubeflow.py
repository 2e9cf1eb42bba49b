"""Makes every kfp.Client a client of the engine, whatever host and credentials the script names."""

from __future__ import annotations

import functools
import time
from datetime import timedelta
from typing import Any

from trainyard_vertex import engine

POLL_SECONDS = 0.2


def load_config(client: Any, *_args: Any, **_kwargs: Any) -> Any:
    import kfp_server_api

    client._uses_gcp_credentials = client._is_refresh_token = False
    config = kfp_server_api.Configuration(host=engine.URL)
    config.proxy = None
    config.api_key = {"authorization": engine.TOKEN}
    config.api_key_prefix = {"authorization": "Bearer"}
    return config


def load_context(client: Any) -> None:
    """The user's own file may hold a cluster's token."""
    python = engine.headers()["Trainyard-Python"]
    client._context_setting = {
        "namespace": "",
        "client_authentication_header_name": "Trainyard-Python",
        "client_authentication_header_value": python,
    }


def wait(client: Any, run_id: str, timeout: Any, sleep_duration: float = POLL_SECONDS) -> Any:
    """The client's own would wait on a cancelled run until the timeout."""
    give_up = time.monotonic() + (timeout.total_seconds() if isinstance(timeout, timedelta) else timeout)
    while True:
        run = client.get_run(run_id)
        if run.state in ("SUCCEEDED", "FAILED", "CANCELED"):
            return run
        if time.monotonic() > give_up:
            raise TimeoutError("Run timeout")
        time.sleep(min(sleep_duration, POLL_SECONDS))


def add_link(client_class: Any, method: str, page: str, field: str) -> None:
    @functools.wraps(getattr(client_class, method))
    def create(*args: Any, **kwargs: Any) -> Any:
        made = original(*args, **kwargs)
        print(engine.link_line(f"trainyard://{page}/{getattr(made, field).replace('-', '')}"), flush=True)
        return made

    original = engine.replace(client_class, method, create)


def amend(module: Any) -> None:
    engine.replace(module.Client, "_load_config", load_config)
    engine.replace(module.Client, "_load_context_setting_or_default", load_context)
    engine.replace(module.Client, "set_user_namespace", lambda _client, _namespace: None)
    engine.replace(module.Client, "wait_for_run_completion", wait)
    add_link(module.Client, "run_pipeline", "runs", "run_id")
    add_link(module.Client, "create_recurring_run", "triggers", "recurring_run_id")
