"""Questions about games."""

from hockeytui.api.questions import Questions


class GameQuestions(Questions):
    pass
