"""The players' server, a child of the GM's process. It reads only the players' row of a save.

Every path starts with the token, so the page uses relative URLs throughout.

    GET  /TOKEN/            page/index.html, for a phone
    GET  /TOKEN/tv          page/tv.html
    GET  /TOKEN/NAME        any other .js, .css, .svg or .png file in page/
    GET  /TOKEN/events      a phone's stream. It sets the cookie that says which device this is.
    GET  /TOKEN/tv-events   the TV's stream
    POST /TOKEN/join        {"name": NAME} asks for a seat; a null name takes that back
    POST /TOKEN/preview     {"proposal": PROPOSAL} gives {"preview": PREVIEW}
    POST /TOKEN/propose     {"request": ID, "proposal": PROPOSAL}
    POST /TOKEN/withdraw    {"request": ID}
    POST /TOKEN/answer      {"question": ID, "reply": TEXT}

A PROPOSAL leaves out its `seat` and `id`.

A POST is `application/json`. It gives `{}`, or with a status of 400 or more `{"error": WORDS}`, in
words for a player. A request's ID is up to 40 letters, digits and hyphens, made up by the page.

A stream is server-sent events. An event named `heartbeat` comes after 5 seconds of quiet. Each
unnamed event is the whole of what that device shows:

    status      "waiting" between fights; else "choosing", "asking", "turned-away" or "seated",
                and on the TV "watching"
    seat        the name that it is admitted to, or null
    asks_for    the name that it has asked for, or null
    code        three digits, which the GM sees beside its request
    characters  to pick from: each a `snapshot.Character`, with "taken" added
    snapshot    the seat's snapshot or the TV's; null for a device with no seat
    questions   this seat's open questions, each a `messages.PlayerQuestion`
    rolls       its player's latest rolls, each {"id": ID, "words": TEXT}
    proposal    {"request": ID, "status": `messages.Status`, "words": TEXT} for its latest, or null

The content security policy allows no inline script or style. Setting `element.style` is fine.
"""
