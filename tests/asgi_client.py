"""A client for the tests of FastAPI apps."""

import asyncio

import httpx


class Client:
    """Calls an app in this process. Starlette's own test client warns, in several versions."""

    def __init__(self, app):
        self.http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://app")

    def get(self, url, **options):
        return asyncio.run(self.http.get(url, **options))

    def post(self, url, **options):
        return asyncio.run(self.http.post(url, **options))
