"""What is typed in a box reaches the server whole."""

import re

import pytest

from app.paths import TEMPLATES
from app.web.templating import environment


@pytest.mark.parametrize(
    ("attribute", "instead"),
    [(r"""type=["']?number""", "number_box, from components/boxes.html"), (r"maxlength", "data-longest")],
)
def test_no_template_has_a_box_that_changes_what_is_typed(attribute, instead):
    pages = [*TEMPLATES.rglob("*.html")]
    assert len(pages) > 50
    found = [page for page in pages if re.search(attribute, page.read_text(encoding="utf-8"), re.IGNORECASE)]
    assert not found, f"Use {instead}."


@pytest.mark.parametrize(
    ("takes", "keys"), [({}, "numeric"), ({"fractions": True}, "decimal"), ({"signed": True}, "text")]
)
def test_a_number_box_offers_keys_for_all_that_it_takes(takes, keys):
    box = environment.get_template("components/boxes.html").module.number_box(aria_label='"Ada"', value=0, **takes)
    assert f'inputmode="{keys}"' in box
    assert 'aria-label="&#34;Ada&#34;" value="0"' in box
