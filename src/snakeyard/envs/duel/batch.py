"""Many duels against a house bot at once."""

from random import Random

import numpy as np

from snakeyard.envs.batch import Actions, Batch, Flags, Indices, Results
from snakeyard.envs.contract import Mask, Observation, checked_count, chosen, mask_of, planes_space
from snakeyard.envs.duel import house, kernels, view
from snakeyard.envs.duel.grid import GAME, ME, WAYS, members
from snakeyard.envs.duel.maps import floor_of, plan_for, scatter
from snakeyard.envs.picture import Frame
from snakeyard.games.duel.maps import BoardSpec, generate

_OPPONENTS = {"house:random": house.wander, "house:flood": house.keep_most_room}
_MASK_BY_WAYS = np.array([mask_of(members(ways), WAYS) for ways in range(1 << WAYS)])


class DuelBatch(Batch):
    """The game of `DuelEnv`, with other dice: one seed gives other maps and house moves."""

    metadata = {"render_fps": view.FRAMES_A_SECOND}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        board: str | BoardSpec = "standard",
        opponent: str = "house:random",
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._board = spec = view.spec_for(board)
        super().__init__(
            np.zeros(checked_count("num_envs", num_envs), GAME),
            planes_space(view.PLANES, spec.rows, spec.cols),
            WAYS,
            max_episode_steps,
            render_mode,
        )
        self._opponent = chosen("opponent", opponent, _OPPONENTS)
        self._plan = plan_for(spec)
        self._planes = np.zeros((num_envs, view.PLANES, spec.rows * spec.cols), np.uint8)

    def _begin(self, which: Indices) -> None:
        for index in scatter(self._plan, self._games, self._planes, which).tolist():
            self._lay_crowded_map(index)
        kernels.seat(self._plan.starts, self._plan.cols, self._games, self._planes, which)

    def _advance(self, actions: Actions, resting: Flags, results: Results) -> None:
        games, planes, cols = self._games, self._planes, self._board.cols
        self._opponent(games)
        kernels.advance(cols, games, planes, actions, resting, results)

    def _observe(self) -> tuple[Observation, Mask]:
        return self._planes.copy(), _MASK_BY_WAYS.take(self._games["safe_ways"][:, ME], axis=0)

    def _draw(self, observation: Observation) -> Frame:
        return view.draw(observation)

    def _lay_crowded_map(self, index: int) -> None:
        """So many walls seldom leave a path by chance. The plain generator can keep one clear."""
        game = self._games[index]
        board = generate(self._board, Random(int(game["dice"])))
        walls = self._planes[index, view.WALLS]
        walls[:] = list(map(int, board.map))
        game["floor"][: board.rows] = floor_of(walls.reshape(board.rows, board.cols))
