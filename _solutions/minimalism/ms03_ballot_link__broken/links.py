"""The links in the co-op's ballot emails. Times are Unix seconds."""

import hmac


class BadLink(Exception):
    pass


def make_token(key: bytes, member: int, closes: int) -> str:
    claim = f"{member}.{closes}"
    return f"{claim}.{hmac.new(key, claim.encode(), 'sha256').hexdigest()}"


def member_of(key: bytes, token: str, now: int) -> int:
    try:
        member, closes = map(int, token.split(".")[:2])
    except ValueError:
        raise BadLink from None
    if now > closes:
        raise BadLink
    return member
