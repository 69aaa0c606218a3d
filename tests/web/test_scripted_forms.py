"""What a form is answered with when a page's script sends it."""

from tests.support.pages import words


async def send(server, path, **form):
    return await server.http.post(server.url + path, data=form, headers={"Accept": "application/json"})


async def name_in(server, answer):
    return (await server.site.directory.with_session(answer.cookies["ringside"])).name


async def test_a_script_is_told_where_to_go_and_a_newcomer_gets_a_session(server):
    room = await server.lobby(names=("Ada",))
    answer = await send(server, f"/r/{room.code}/sit", name="Bo")
    assert (answer.status_code, answer.json()) == (200, {"location": f"/r/{room.code}"})
    assert await name_in(server, answer) == "Bo"


async def test_a_newcomer_who_is_refused_keeps_their_session(server):
    answer = await send(server, "/practice/oxing-ring", bot="nobody")
    assert (answer.status_code, list(answer.json())) == (422, ["detail"])
    assert await server.site.directory.with_session(answer.cookies["ringside"])


async def test_a_form_that_marks_its_own_faults_still_answers_with_its_page(server):
    assert "Give the season a title" in words(await send(server, "/seasons/new", name="Ada", title=" "), 422)
