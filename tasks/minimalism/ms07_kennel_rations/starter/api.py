"""The boarding kennel's API. The server has checked that the dog is the caller's.

A handler returns a status and a reply. A request that it cannot use gets a 400, and changes nothing.
"""

Response = tuple[int, dict]


def error(status: int, text: str) -> Response:
    return status, {"error": text}


def get_ration(rations: dict[str, int], dog: str) -> Response:
    if dog not in rations:
        return error(404, f"{dog} is not staying with us")
    return 200, {"dog": dog, "grams": rations[dog]}


def put_ration(rations: dict[str, int], dog: str, body: bytes) -> Response:
    raise NotImplementedError
