"""The limits on what a browser may ask for."""

REQUEST_BYTES = 1_000_000
"""An imported campaign has its own, larger limit."""
MAP_REQUEST_BYTES = 6_000_000
"""Room for the largest map, which grows by a third on its way."""
BESTIARY_REQUEST_BYTES = 7_000_000
"""And for the largest file of creatures."""
LISTED_CREATURES = 2_000
PLAYER_REQUEST_BYTES = 50_000
LISTENERS = 100
"""Open pages that get live updates: so many of the players', and as many of the referee's."""
LOG_LINES = 150

LIVE_FIGHTS = 4_000
LAB_FIGHTS = 20_000
BALANCE_FIGHTS = 4_000
BALANCE_COUNT = 60
CAREERS = 2_000
ADVENTURE_ERROR = 0.015
LIVE_SECONDS = 10
LAB_SECONDS = 45
"""After which a simulation stops with what it has."""
JOBS = 4
"""Simulations running or waiting, for the live odds and again for the lab."""
