"""Questions about trades."""

from hockeytui.api.questions import Questions


class TradeQuestions(Questions):
    pass
