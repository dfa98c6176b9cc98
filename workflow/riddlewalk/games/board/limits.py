"""Refuse, before any job starts, a board that cannot be played or whose answers cannot be proven.

The plain board's checks import no numpy, so that the default run starts quickly.
"""

from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.board.cost import cost
from riddlewalk.games.board.rules import Board
from riddlewalk.games.track.keys import check_ending, check_fit
from riddlewalk.wording import as_typed, counted, duration, roughly

LONGEST_GAME = 2e9  # rolls
MOST_CHAIN_SPACES = 2000  # with jumps, or an overshoot that stays or bounces
SCORING_SECONDS = 120
# Rounding errors grow with both of these, and rankings need 12 decimals.
MOST_RETURNS, MOST_TERMS = 1000, 1100
MOST_STEPS = 2e10  # of arithmetic on the user's own placements


def check_sizes(board: Board) -> None:
    """Check the limits that follow from the settings alone."""
    _check_coins(board)
    if not board.is_straight and board.length > MOST_CHAIN_SPACES:
        raise RiddlewalkError(
            f"board_length: with `{'jumps' if board.jumps else 'overshoot'}`, the limit is "
            f"{MOST_CHAIN_SPACES:,} spaces. Use a shorter board."
        )
    check_fit(board)
    if not board.has_bounds:
        _check_scoring(board)
    if board.placements and (board.need != 1 or not board.is_straight):
        _check_placements(board)


def check_play(board: Board) -> None:
    """Check the limits for which the token's walk has to be worked out."""
    if not board.is_straight:
        check_ending(board)
        _check_returns(board)
    if board.die.chance_of_moving < 1 / LONGEST_GAME or cost(board).steps > LONGEST_GAME:
        raise RiddlewalkError(
            f"die: {as_typed(board.die)} moves the token so seldom that a game takes over "
            f"{roughly(LONGEST_GAME)} rolls. Give the faces that move it more weight."
        )


def _check_coins(board: Board) -> None:
    needed = 1 + (board.coins - 1) * max(board.min_gaps)
    if needed > board.length:
        raise RiddlewalkError(
            f"coins: {board.coins} coins with a gap of {max(board.min_gaps)} need {needed:,}"
            f" spaces, and board_length is {board.length:,}. Lower `coins` or `min_gaps`, or raise"
            " `board_length`."
        )
    if board.need > board.coins:
        raise RiddlewalkError(
            f"need: {board.need} is more than the {counted(board.coins, 'coin')}. Lower `need`, or"
            " raise `coins`."
        )
    for placement in board.placements:
        if placement[-1] > board.length:
            raise RiddlewalkError(
                f"placements: {as_typed(placement)} is off the board. Use spaces up to "
                f"{board.length:,}, or raise `board_length`."
            )
        if board.need > len(placement):
            raise RiddlewalkError(
                f"placements: {as_typed(placement)} has fewer coins than need: {board.need}. Add "
                "some, lower `need`, or use `need: all`."
            )


def _check_returns(board: Board) -> None:
    from riddlewalk.games.board.exact.chain import chain

    key = "jumps" if board.jumps else "overshoot"
    returns = chain(board).landings.diagonal()
    if not returns.max() <= MOST_RETURNS:
        raise RiddlewalkError(
            f"{key}: the token comes back to space {returns.argmax()} about "
            f"{roughly(returns.max())} times a game, and chances hold to 12 decimals only up to "
            f"{MOST_RETURNS:,}. Use fewer chutes."
        )


def _check_scoring(board: Board) -> None:
    from riddlewalk.games.board.exact import chain, scoring

    fix = "Lower `coins` (it matters most) or `board_length`, or ask for one gap in `min_gaps`."
    if chain.terms(board.coins, board.needed(board.coins)) > MOST_TERMS:
        raise RiddlewalkError(
            f"need: {board.need or 'all'} of {board.coins} coins cannot be ranked to 12 decimals."
            " Lower `coins`."
        )
    if scoring.reach(board, max(board.min_gaps))[1] > scoring.MOST_SPAN:
        raise RiddlewalkError(
            "board_length: with this `need` and `die`, rankings are proven on up to"
            f" {scoring.MOST_SPAN:,} spaces. {fix}"
        )
    if (seconds := scoring.counted_seconds(board)) > SCORING_SECONDS:
        raise RiddlewalkError(
            f"coins: under these rules every placement of {board.coins} coins on {board.length:,} "
            f"spaces has to be scored. That would take {duration(seconds)}, and the limit is "
            f"{SCORING_SECONDS} seconds. {fix}"
        )


def _check_placements(board: Board) -> None:
    from riddlewalk.games.board.exact.chain import terms

    steps = 0
    for placement in board.placements:
        coins, need = len(placement), board.needed(len(placement))
        if board.is_straight:
            steps += 200 * need * coins**2 if need < coins else 0
        elif need > 20 or terms(coins, need) > MOST_TERMS:
            raise RiddlewalkError(
                f"placements: needing {need} of {as_typed(placement)} cannot be scored to 12 "
                "decimals on this board. Use fewer coins."
            )
        else:
            steps += terms(coins, need) * coins**3
        if steps > MOST_STEPS:
            raise RiddlewalkError(
                "placements: these have too many coins to score under these rules. Use fewer."
            )
