from gmdesk.ui.pane import Pane


class PlannerPane(Pane):
    pass
