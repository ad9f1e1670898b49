from tower.play.camera_events import CameraStatus, NewPair, SlotEmpty
from tower.sim.frames import PaperTable
from tower.vision.tracker import Tracker


class PaperGame:
    """A table of paper cards with a tracker above it, in virtual time."""

    def __init__(self, faces, paper=None, seed=1, scene=None, rpm=15, fps=5):
        self.table, self.tracker = PaperTable(paper or faces, seed, scene), Tracker(faces)
        self.rpm, self.fps, self.now, self.angle_deg = rpm, fps, 0.0, 0.0
        self.news = []

    def wait(self, seconds, through=lambda frame: frame):
        for _ in range(round(seconds * self.fps)):
            self.now += 1 / self.fps
            self.angle_deg += 6 * self.rpm / self.fps
            self.news += self.tracker.look(
                through(self.table.frame(self.now, self.angle_deg, self.rpm)), self.now
            )

    def take(self, slots=(0, 1), lasts_s=1.0, then_s=0.6):
        assert self.table.take(self.now, slots, lasts_s)
        self.wait(lasts_s + then_s)

    def run_down_to(self, pairs):
        """Takes cards from the fresh stacks of 28 and 27 before the tracker has looked."""
        for turn in range(27 - pairs):
            assert self.table.take(turn - 100)

    @property
    def tops(self):
        return set(self.table.tops)

    @property
    def pairs(self):
        return [item.pair.cards and set(item.pair.cards) for item in self.news if isinstance(item, NewPair)]

    @property
    def endings(self):
        return self.news.count(SlotEmpty())

    @property
    def advice(self):
        return [item.advice for item in self.news if isinstance(item, CameraStatus)]
