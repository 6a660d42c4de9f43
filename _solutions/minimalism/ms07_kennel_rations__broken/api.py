"""The boarding kennel's API. The server has checked that the dog is the caller's.

A handler returns a status and a reply. A request that it cannot use gets a 400, and changes nothing.
"""

import json

Response = tuple[int, dict]


def error(status: int, text: str) -> Response:
    return status, {"error": text}


def get_ration(rations: dict[str, int], dog: str) -> Response:
    if dog not in rations:
        return error(404, f"{dog} is not staying with us")
    return 200, {"dog": dog, "grams": rations[dog]}


def put_ration(rations: dict[str, int], dog: str, body: bytes) -> Response:
    try:
        grams = json.loads(body).get("grams")
    except ValueError:
        return error(400, "send a JSON object with grams")
    if not isinstance(grams, int) or not 20 <= grams <= 900:
        return error(400, "grams must be a whole number from 20 to 900")
    if dog in rations:
        rations[dog] = grams
    return get_ration(rations, dog)
