"""How long to wait between moves and around presses, adapted to what the page takes."""

FRAME = 1 / 60
_FASTEST, _SLOWEST = 1.02 * FRAME, 0.15  # browsers merge moves into one a frame
_FIRST_DWELL, _LONGEST_DWELL = 1.3 * FRAME, 0.4


class Pacing:
    """Starts with a dwell at the ends of a word, tries without, and keeps it for games that need it."""

    def __init__(self, fixed: float | None = None) -> None:
        self._fixed = fixed
        self.step = _FASTEST if fixed is None else fixed
        self.dwell = _FIRST_DWELL
        self._clean_words = 0
        self._patience = 2  # clean words before a shorter dwell is tried
        self._lost_last = False

    @property
    def after_press(self) -> float:
        return min(self.dwell, 4 * _FIRST_DWELL)

    def arrived(self) -> None:
        self._lost_last = False
        self._clean_words += 1
        if self._fixed is None:
            self.step = max(self.step * 0.96, _FASTEST)
        if self.dwell and self._clean_words >= self._patience:
            self.dwell = self.dwell / 2 if self.dwell > _FIRST_DWELL else 0
            self._clean_words = 0

    def lost_move(self, right_after_press: bool) -> None:
        if right_after_press and self._lost_last and not self.dwell:
            self.lost_press()
        elif self._fixed is None:
            # One loss is a hiccup that no pace would have avoided; a run of them is a slow page.
            self.step = min(self.step * (1.3 if self._lost_last else 1.05), _SLOWEST)
        self._lost_last = True

    def lost_press(self) -> None:
        """The page missed a press or a release, which merged moves never cause."""
        self.dwell = min(max(2 * self.dwell, _FIRST_DWELL), _LONGEST_DWELL)
        self._clean_words = 0
        self._patience = min(self._patience * 5, 100)
        self._lost_last = True
