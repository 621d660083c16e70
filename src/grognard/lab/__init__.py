"""Questions that take many fights to answer: what a rule changes, costs and is worth.

Each question starts in the module of its name, and gives what its `_result` module describes.

study       `trial`s, their `cost` from `rehearsal`s, and `attribution` to `changes` by `shapley` values
balance     a `search` along the `ladders` of `knobs`, for one of the `measures`
career      a `campaign` of many parties at once, kept in a `career_log`; `casting` changes levels and foes
sweep       a `grid` of `cells`, worked out by `workers` and kept in a `store`
route_odds  journeys rolled in full, with their fights fought on the `road`
"""
