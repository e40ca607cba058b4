"""Questions about teams."""

from hockeytui.api.questions import Questions


class TeamQuestions(Questions):
    pass
