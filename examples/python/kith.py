"""All that a Python program needs to talk to kith. Run it to see a question answered."""
import json
import os
import urllib.error
import urllib.parse
import urllib.request
from typing import Any

URL = os.environ.get("KITH_URL", "http://127.0.0.1:7411")
PROJECT = os.environ.get("KITH_PROJECT", "example-python")


def post(route: str, **body: Any) -> dict[str, Any]:
    """Send a request to the project. A refusal raises kith's advice."""
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("KITH_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    url = f"{URL}/v1/projects/{urllib.parse.quote(PROJECT, safe='')}/{route}"
    try:
        with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as refusal:
        raise RuntimeError(json.load(refusal)["detail"]) from None


if __name__ == "__main__":
    post("memories", memories=[
        {"text": "My manager is Priya Nair."},
        {"text": "Priya Nair lives in Porto."},
    ])
    for answer in post("ask", question="Where does my manager live?")["answers"]:
        print(answer["entity"]["name"])
