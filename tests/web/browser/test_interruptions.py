"""A phone that sleeps, reloads or loses the server, and a fight that moves on beneath it."""

from playwright.async_api import expect

from tests.web.browser.chromium import VEX_TO_ACT, room
from tests.web.table import until

#: Holds back the reply to the next POST until `letReplyIn()`, which ends once the page has read it.
SLOW_REPLY = """() => {
    const usual = fetch;
    window.fetch = async (...request) => {
        window.fetch = usual;
        const replied = usual(...request).then((reply) => reply.json());
        return new Promise((give) => {
            window.letReplyIn = async () => {
                const body = await replied;
                give({ok: true, status: 200, json: async () => body});
                await new Promise((done) => setTimeout(done));
            };
        });
    };
}"""


async def test_a_phone_keeps_its_seat_through_sleep_a_reload_and_a_restart():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        vex = await table.seated("Vex")
        await vex.open("Juke")
        await vex.tap("17")

        await vex.set_hidden(True)
        await until(lambda: table.table.connected == [])
        await table.gm.type("dus 5⏎")
        await vex.set_hidden(False)
        await expect(vex.page.locator("header")).to_contain_text("15/20")
        await expect(vex.button("Send 17")).to_be_enabled()

        table.table.close()
        await expect(vex.page.locator("body.stale")).to_be_visible()
        await expect(vex.dialog).to_contain_text("Reconnecting")
        await expect(vex.button("Send 17")).to_be_disabled()
        table.table.restart()
        await vex.tap("Send 17")
        await expect(vex.latest).to_contain_text("Waiting for the GM")

        await vex.page.reload()
        await expect(vex.latest).to_contain_text("Waiting for the GM")
        await table.accept()
        await expect(vex.latest).to_contain_text("Juke (Contact 1) 30: success")

        table.table.make_new_link()
        await expect(vex.page.get_by_text("This link has ended")).to_be_visible()


async def test_a_sheet_that_is_left_open_closes_when_its_turn_ends():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        vex = await table.seated("Vex")
        await vex.open("Juke")
        await table.gm.type("n")
        await expect(vex.dialog).to_be_hidden()


async def test_a_stream_that_goes_silent_is_opened_again():
    async with room() as table:
        phone = await table.phone()
        await phone.page.clock.install()
        await phone.page.reload()
        await expect(phone.button("Vex")).to_be_visible()
        async with phone.page.expect_request("**/events") as again:
            await phone.page.clock.fast_forward(13_000)
        assert (await (await again.value).response()).ok


async def test_two_taps_at_once_make_one_move():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        vex = await table.seated("Vex")
        sent = []
        vex.page.on("request", lambda request: sent.append(request.url.rpartition("/")[2]))
        await vex.open("Evade")
        await expect(vex.button("Send")).to_be_enabled()
        await vex.button("Send").evaluate("send => { send.click(); send.click(); }")
        await table.accept()
        await expect(vex.header).to_contain_text("2 actions")
        assert sent.count("propose") == 1
        assert "enter accept" not in table.gm.text


async def test_a_waiting_move_is_taken_back_declined_or_ended_by_an_undo():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        vex = await table.seated("Vex")
        await table.play(vex, "Change Heading", "Send")

        async def propose():
            await vex.open("Evade")
            await vex.tap("Send")
            await table.gm_sees("enter accept")

        await propose()
        await vex.page.evaluate(SLOW_REPLY)
        await vex.tap("Take back")
        await expect(vex.latest).to_contain_text("Taken back")
        await vex.page.evaluate("letReplyIn()")
        await expect(vex.latest).to_contain_text("Taken back")
        await until(lambda: "enter accept" not in table.gm.text)

        await propose()
        await table.gm.type("<ctrl+x>")
        await expect(vex.latest).to_contain_text("declined")

        await propose()
        await table.gm.type("u")
        await expect(vex.latest).to_contain_text("The fight has moved on")
        await expect(vex.header).to_contain_text("3 actions")
        assert "enter accept" not in table.gm.text


async def test_a_question_waits_aside_and_goes_when_the_gm_answers_it():
    async with room("cinder-rock", "vdread⏎") as table:
        vex = await table.seated("Vex")
        await vex.open("Juke")
        await vex.tap("17")
        await table.gm.type("i")
        await expect(vex.dialog).to_contain_text("initiative")
        await vex.tap("Close")
        await expect(vex.button("Send 17")).to_be_visible()
        await vex.tap("Close", "Answer")
        await expect(vex.dialog).to_contain_text("initiative")
        await table.gm.type("22⏎")
        await expect(vex.dialog).to_be_hidden()


async def test_a_tap_does_nothing_just_after_the_buttons_have_changed():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        vex = await table.seated("Vex")
        await vex.page.evaluate("window.holdsTaps = true")
        await vex.open("Juke")
        box = await vex.button("17").bounding_box()
        await vex.page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
        await vex.page.evaluate("takeTaps()")
        await expect(vex.button("Tap your d20")).to_be_visible()
        await vex.tap("17")
        await expect(vex.button("Send 17")).to_be_visible()


async def test_word_of_a_move_stays_with_its_fight():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        vex = await table.seated("Vex")
        await vex.open("Evade")
        await vex.tap("Send")
        await table.gm_sees("enter accept")
        await table.gm.type("<ctrl+x>")
        await expect(vex.latest).to_contain_text("declined")
        table.table.follow(None)
        await expect(vex.page.get_by_text("Standing by")).to_be_visible()
        table.table.follow(table.gm.session.save.path)
        await expect(vex.header).to_contain_text("Your turn")
        await expect(vex.latest).not_to_contain_text("declined")
