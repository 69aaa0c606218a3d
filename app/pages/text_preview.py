"""Shows how a draft in the markup will look. static/js/text-preview.js asks, for any box that takes the markup."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from app.limits import rates
from app.refusals import Invalid
from app.web.markdown import draw
from app.web.templating import render
from app.web.visit import Browser
from engines.core.text import tidy, tidy_lines

router = APIRouter()
MOST_CHARACTERS = 20_000
"""Of all the boxes together. It is what the longest box holds: a House Game's rules."""


class Draft(BaseModel):
    label: str = ""
    text: str


class Drafts(BaseModel):
    drafts: list[Draft] = Field(max_length=50)


@router.post("/text/preview")
async def preview_text(asked: Drafts, visit: Browser) -> Response:
    """Nothing is stored or cached."""
    visit.limits.spend(rates.TEXT_PREVIEWS, visit.address)
    return HTMLResponse(await run_in_threadpool(_html, asked.drafts))


def _html(drafts: list[Draft]) -> str:
    texts = [tidy_lines(draft.text) for draft in drafts]
    length = sum(map(len, texts))
    if length > MOST_CHARACTERS:
        raise Invalid(f"That has {length:,} characters, and a preview takes at most {MOST_CHARACTERS:,}.")
    drawn = [(tidy(draft.label), draw(text)) for draft, text in zip(drafts, texts, strict=True) if text]
    return render("components/text_preview.html", drawn=drawn)
