import os
import random
from pathlib import Path

from common import blob, raises, run_named, storage


def round_trips():
    """Each size takes another way to upload."""
    chance = random.Random(1)
    bucket = storage.Client().create_bucket("data")
    for size in (0, 1, 16_383, 70_000, 9 << 20):
        content = chance.randbytes(size) + b"\r\n--" * (size == 70_000)
        Path("file").write_bytes(content)
        one = bucket.blob(f"a b/ü+%{size}.bin")
        for upload in (
            lambda one=one, content=content: one.upload_from_string(content),
            lambda one=one: one.upload_from_filename("file"),
            lambda one=one: bucket.blob(one.name, chunk_size=256 << 10).upload_from_file(open("file", "rb")),  # noqa: SIM115
        ):
            upload()
            assert (
                bucket.blob(one.name).download_as_bytes()
                == content
                == Path("/gcs/data", one.name).read_bytes()
            )
            if size > 10:
                assert bucket.blob(one.name).download_as_bytes(start=3, end=9) == content[3:10]
            bucket.blob(one.name).delete()

    with bucket.blob("written").open("w") as file:
        file.write("text")
    with bucket.blob("written").open() as file:
        assert file.read() == "text"
    one = bucket.blob("x/1")
    one.metadata = {"owner": "team"}
    one.upload_from_string("1", "text/csv", if_generation_match=0)
    with raises("412"):
        one.upload_from_string("2", if_generation_match=0)
    stored = bucket.get_blob("x/1")
    assert (stored.size, stored.content_type, stored.metadata) == (1, "text/csv", {"owner": "team"})
    bucket.copy_blob(one, bucket, "x/y/2")
    bucket.blob("x/3").compose([one, one])
    assert blob("gs://data/x/3").download_as_text() == "11" and bucket.get_blob("absent") is None
    listing = bucket.list_blobs(prefix="x/", delimiter="/", page_size=1)
    assert ([found.name for found in listing], listing.prefixes) == (["x/1", "x/3"], {"x/y/"})
    with raises("both an object and a folder"):
        bucket.blob("x/1/below").upload_from_string("")
    with raises("400"):
        bucket.blob("x/../../../token").download_as_text()
    assert [found.name for found in storage.Client().list_buckets()] == ["data"]


def data_frames():
    import pandas

    rows = pandas.DataFrame({"a": range(900_000), "b": "text"})
    rows.to_csv("gs://data/rows.csv", index=False)
    rows.to_parquet("gs://data/rows.parquet")
    assert pandas.read_csv("gs://data/rows.csv").equals(rows)
    assert pandas.read_parquet("gs://data/rows.parquet").equals(rows)
    assert sorted(os.listdir("/gcs/data")) == ["rows.csv", "rows.parquet"]


run_named(globals())
