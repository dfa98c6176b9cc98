"""What a puzzle's tables and their columns mean."""

from riddlewalk.game import Meaning

TABLES = {
    "win_probability": Meaning(
        "A row for each outcome, with its chance. Where the states have no end, it has those that "
        "were simulated or have a chance of 1e-15 or more. An exact chance is null if it is not "
        "known to a relative error of 1e-8. "
        "No rows if `play` returns floats.",
        {
            "outcome": "What `play` or `outcome` returned. It is text if the outcomes are of "
            "several kinds. "
            'If two would then read alike, as 1 and "1" do, each text is in double quotes.',
            "wins": "The number of simulated games with this outcome.",
        },
    ),
    "histogram": Meaning(
        "Only for `play`, with no rows unless it returns floats: equal bins, and the two tails.",
        {
            "low": "The bin holds outcomes from this one up. Null for the lower tail.",
            "high": "It holds those below this one. Null for the upper tail.",
            "games": "The number of simulated games in the bin.",
        },
    ),
    "game_length": Meaning(
        "A row for each range of lengths, with the chance that a game takes so many steps.",
        {
            "steps_low": "The fewest steps in the range. Below 8,192 a range is a single length.",
            "steps_high": "The most steps in the range. Null if it takes in all longer games.",
            "games": "The number of simulated games whose length is in the range.",
        },
    ),
    "first_steps": Meaning(
        "The first 12 steps of one game, to check the rules by. It is not a simulated one.",
        {
            "step": "The number of steps so far, from 0.",
            "state": "The state after them, as text of up to 200 characters.",
            "choices": "The number of different states that the step could have led to.",
            "exact": "The chance that it led to this one.",
        },
    ),
    "summary": Meaning(
        "The whole result in one row.",
        {
            "states": "The number of states in which the game goes on. Null unless all are listed.",
            "mean_steps": "The mean number of steps in a simulated game.",
            "exact_mean_steps": "The exact mean number of steps. If it is null, `answer` says why.",
            "mean_outcome": "The mean outcome of a simulated game. Null unless all are numbers. "
            "With `play`, True counts as 1.",
            "mean_low": "The lower end of its 95% interval. Null if the mean has not settled.",
            "mean_high": "The upper end of that interval.",
            "sd_outcome": "The standard deviation of the simulated outcomes.",
            "median_outcome": "Their median.",
            "formula": "What your `formula` gives. With `play`, `p_value` and `verdict` test it.",
            "exact_mean_outcome": "The exact mean outcome. Null unless all are numbers, or else "
            "`answer` says why.",
            "exact_mean_outcome_error": "A bound on the absolute error of `exact_mean_outcome`.",
        },
    ),
}


def tables(*names: str) -> dict[str, Meaning]:
    return {name: TABLES[name] for name in names}
