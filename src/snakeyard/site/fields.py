"""Types that many routes share. Those for input keep out what the database could not hold."""

from typing import Annotated

from pydantic import BaseModel, Field

RowId = Annotated[int, Field(ge=1, lt=2**31)]
ShortText = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]


class Created(BaseModel):
    id: str
