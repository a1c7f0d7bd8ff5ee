from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response

from snakeyard.site.analysis.analyst import Analysis, TheAnalyst
from snakeyard.site.rates import Address

router = APIRouter(tags=["replays"])


@router.post("/analysis", response_model=Analysis)
async def analyse_replay(
    record: Annotated[dict[str, Any], Body()],
    request: Request,
    analyst: TheAnalyst,
    address: Address,
) -> Response:
    """Of one recorded duel, in either file format. Nothing is stored."""
    # The stand-alone viewer has no accounts, so a visitor is known by their cookies alone.
    user = address, request.headers.get("cookie"), request.headers.get("authorization")
    return Response(
        await analyst.analyse_json(record, user, address), media_type="application/json"
    )
