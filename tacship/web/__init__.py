"""The players' devices: the GM's end of the table, the server in its child process, and the page.

Only the child imports `server`, and with it starlette and uvicorn.
"""
