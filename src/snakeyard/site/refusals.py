"""Every refusal has one shape: a `detail` in English, and a `code` that a page can translate."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from snakeyard.errors import InputError
from snakeyard.validation import explain


class Problem(BaseModel):
    detail: str
    code: str
    facts: dict[str, str | int] = {}


class Refusal(HTTPException):
    def __init__(self, status: int, code: str, detail: str, **facts: str | int) -> None:
        super().__init__(status, detail)
        self.problem = Problem(detail=detail, code=code, facts=facts)

    def response(self) -> JSONResponse:
        return JSONResponse(self.problem.model_dump(), self.status_code, self.headers)


RESPONSES: dict[int | str, dict[str, Any]] = {"4XX": {"model": Problem, "description": "Refused"}}


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case InputError():
            return Refusal(422, error.code, _encodable(str(error)), **error.facts)
        case RequestValidationError():
            # The input is not quoted: it may be a password.
            errors = [{**e, "loc": e["loc"][1:]} for e in error.errors()]
            if isinstance(error.body, bytes):
                return Refusal(422, "bad_input", "send JSON, with Content-Type: application/json")
            if errors[0]["type"] == "json_invalid":
                return Refusal(422, "bad_input", "the request's body is not valid JSON")
            return Refusal(422, "bad_input", _encodable(explain(errors, quote_input=False)))
        case HTTPException():
            refusal = Refusal(error.status_code, "http", error.detail)
            refusal.headers = error.headers
            return refusal
    raise error


def answer_refusals(app: FastAPI) -> None:
    async def respond(_: Request, error: Exception) -> JSONResponse:
        return as_refusal(error).response()

    for kind in (HTTPException, InputError, RequestValidationError):
        app.add_exception_handler(kind, respond)


def _encodable(text: str) -> str:
    """JSON can carry half a surrogate pair in, but UTF-8 cannot carry it out."""
    return text.encode(errors="replace").decode()
