"""Sends the requests of Google's clients to the engine, or nowhere.

The clients keep their own addresses and credentials. The address is replaced as a request leaves, and the
credentials are never used, so no client can send our token elsewhere or the user's to us.
"""

from __future__ import annotations

from trainyard_vertex import engine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STORAGE_HOSTS = ("storage.googleapis.com", "www.googleapis.com")
METADATA_HOSTS = ("metadata.google.internal", "metadata", "169.254.169.254", "fd20:ce::254")
# An engine that was killed is back within this time.
PATIENCE_SECONDS = 10

# Of the resources that this process has created, by name.
links: dict[str, str] = {}


def advice_for(host: str) -> str:
    if "bigquery" in host:
        return "Export the table to a file, and copy that into a bucket with `trainyard buckets cp`."
    if "secretmanager" in host:
        return "Pass the secret in an environment variable."
    return (
        f"It would contact {host}. Only Vertex AI and Cloud Storage are served; run it without the launcher."
    )


def guard_addresses(socket: Any) -> None:
    """For clients with a transport of their own. Public downloads from Cloud Storage go on working."""

    def getaddrinfo(host: Any, *args: Any, **kwargs: Any) -> Any:
        name = (host.decode("ascii", "replace") if isinstance(host, bytes) else str(host)).lower().rstrip(".")
        is_google = name.endswith((".googleapis.com", ".vertexai.goog", "accounts.google.com"))
        if name in METADATA_HOSTS or (is_google and not name.endswith(STORAGE_HOSTS[0])):
            engine.refuse(advice_for(name))
        return original(host, *args, **kwargs)

    original = engine.replace(socket, "getaddrinfo", getaddrinfo)


def replace_credentials(auth: Any) -> None:
    def default(*_args: Any, **_kwargs: Any) -> tuple[Any, str]:
        from google.auth.credentials import Credentials

        class NoCredentials(Credentials):
            def refresh(self, _request: Any) -> None:
                self.token = "no-credentials-under-trainyard"

        return NoCredentials(), engine.PROJECT

    engine.replace(auth, "default", default)


def refuse_requests(transport: Any) -> None:
    def refuse(*_args: Any, **_kwargs: Any) -> None:
        engine.refuse("It would contact Google. Use the clients of google.cloud.aiplatform and .storage.")

    engine.replace(transport.Request, "__call__", refuse)
    for name in ("urlopen", "request"):
        if hasattr(getattr(transport, "AuthorizedHttp", None), name):
            setattr(transport.AuthorizedHttp, name, refuse)


def refuse_grpc(helpers: Any) -> None:
    def create_channel(target: str, *_args: Any, **_kwargs: Any) -> None:
        engine.refuse(
            "Use the client that is not asynchronous." if "aiplatform" in target else advice_for(target)
        )

    engine.replace(helpers, "create_channel", create_channel)


def refuse_generation(module: Any) -> None:
    advice = "Serve a language model with `trainyard endpoints deploy`, and call it with OpenAI's client."
    engine.replace(module.BaseApiClient, "__init__", engine.refusing("google.genai", advice))


def prefer_rest(module: Any) -> None:
    def get_transport_class(cls: Any, label: str | None = None) -> Any:
        return cls._transport_registry["rest" if label in (None, "grpc") else label]

    for name, value in list(vars(module).items()):
        if name.endswith("ClientMeta") and "rest" in value._transport_registry:
            engine.replace(value, "get_transport_class", get_transport_class)


def at_engine(url: str) -> str:
    from urllib.parse import urlsplit

    if url.startswith(engine.URL + "/"):
        return url
    parts = urlsplit(url)
    host = parts.hostname or ""
    is_vertex = host.endswith(".googleapis.com") and "aiplatform" in host
    if not is_vertex and not (host in STORAGE_HOSTS and "/storage/v1" in parts.path):
        engine.refuse(advice_for(host))
    return engine.URL + parts.path + ("?" + parts.query if parts.query else "")


def send(method: str, url: str, headers: Any = None, **options: Any) -> Any:
    import json
    import sys
    import time

    import requests

    given = {name: value for name, value in (headers or {}).items() if name.lower() != "authorization"}
    known = {name: options[name] for name in ("data", "json", "params", "stream") if name in options}
    target = at_engine(url)
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        session = requests.Session()
        # A proxy would see the token.
        session.trust_env = False
        try:
            answer = session.request(
                method, target, headers={**given, **engine.headers()}, allow_redirects=False, **known
            )
            if answer.status_code != 401 or method != "GET" or time.monotonic() > give_up:
                break
        except requests.ConnectionError as error:
            if method != "GET" or time.monotonic() > give_up:
                raise RuntimeError("Trainyard's engine does not answer.") from error
        time.sleep(0.2)

    if answer.status_code == 501:
        engine.refuse(answer.json()["error"]["message"])
    for note in json.loads(answer.headers.get("Trainyard-Notes", "[]")):
        print(f"Trainyard: {note}", file=sys.stderr)
    if "Trainyard-Link" in answer.headers:
        link, name = answer.headers["Trainyard-Link"], answer.json()["name"]
        # The SDK prints a link for a job or a schedule, and none for what an operation has made.
        if "/operations/" in name:
            print(engine.link_line(link), flush=True)
        links[name] = link
    return answer


def redirect_sessions(transport: Any) -> None:
    def request(
        _session: Any, method: str, url: str, data: Any = None, headers: Any = None, **options: Any
    ) -> Any:
        return send(method.upper(), url, headers, data=data, **options)

    engine.replace(transport.AuthorizedSession, "request", request)
    refuse_requests(transport)
