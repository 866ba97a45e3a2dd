from gmdesk.ui.pane import Pane


class BuilderPane(Pane):
    pass
