"""From one game night to the next: carrying scenes over, and where things stood last time."""

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits, journal, plans
from gmdesk.campaign.prep.notes import as_link
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.play.nights import tonight
from gmdesk.core.records.base import Change
from gmdesk.core.records.calendar import Reminder
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note, Plan, Scene, SceneList
from gmdesk.core.text.wording import listed


def unplayed(campaign: CampaignView, plan: Plan) -> list[Scene]:
    return [each for each in plans.scenes_of(campaign, plan) if not plans.is_played(each, plan)]


def is_begun(campaign: CampaignView, plan: Plan) -> bool:
    return any(plans.is_played(each, plan) for each in plans.scenes_of(campaign, plan))


def mark_played(campaign: Campaign, scene: Scene, holder: SceneList | None, played: bool) -> None:
    """Tick a scene off, with a line in tonight's journal, or take both away.

    Outside a plan, the tick is its latest plan's.
    """
    plans_with_it = plans.plans_with(campaign, scene)
    plan = holder if isinstance(holder, Plan) else next(reversed(plans_with_it), None)
    night = plan.id if plan else ""
    if played:
        nights = tuple(dict.fromkeys([*scene.played, night]))
    elif isinstance(holder, Plan):
        nights = tuple(each for each in scene.played if each != night)
    else:
        nights = ()
    changes = [Change(scene, replace(scene, played=nights))]
    line = journal.scene_played(campaign, scene.name)
    if played and scene.name and not _is_tidying_up(campaign, plan):
        changes.append(Change(None, line))
    elif not played and (so_far := journal.night_under_way(campaign)):
        same = (each for each in so_far.lines if each.text == line.text and not each.written)
        changes += [Change(each, None) for each in same]
    name = plans.scene_name(scene, holder)
    campaign.commit(f"Mark {name} as {'played' if played else 'not played'}", changes)


def _is_tidying_up(campaign: CampaignView, plan: Plan | None) -> bool:
    """Whether a tick belongs to a night that is over, and so must not start another."""
    has_ended_today = tonight(campaign).night > 0
    is_old_plan = plan is not None and is_begun(campaign, plan)
    return journal.night_under_way(campaign) is None and (
        has_ended_today or (is_old_plan and is_between_nights(campaign))
    )


def can_carry_over(campaign: CampaignView, plan: Plan) -> bool:
    return is_begun(campaign, plan) and bool(unplayed(campaign, plan))


def carry_over(campaign: Campaign, plan: Plan) -> Plan:
    """End a night, and move the scenes that were not played to the start of the next.

    The next night is the first later plan that has not been begun, or else a new one.
    """
    rest = [each.id for each in unplayed(campaign, plan)]
    if not rest:
        raise UserError(f"Every scene of {plan.name} has been played.")
    played = [each for each in plans.scenes_of(campaign, plan) if each.id not in rest]
    later = (each for each in campaign.all(Plan) if each.order > plan.order)
    before = next((each for each in later if not is_begun(campaign, each)), None)
    goal = before or edits.placed(campaign, [plans.next_plan(campaign)])[0]
    goal = replace(goal, scenes=tuple(dict.fromkeys([*rest, *goal.scenes])))
    names = listed(plans.scene_name(each, plan) for each in played) or "nothing"
    changes = [
        Change(before, goal),
        Change(plan, replace(plan, scenes=tuple(each.id for each in played))),
        *journal.closing(campaign, f"End of {as_link(plan.name)}. Played: {names}."),
    ]
    campaign.commit(f"Carry scenes over to {goal.name}", changes)
    return goal


def plan_to_play(campaign: CampaignView) -> Plan | None:
    """The plan that play has reached: the last that was begun while it lasts, and then the next."""
    every = campaign.all(Plan)
    begun = [place for place, plan in enumerate(every) if is_begun(campaign, plan)]
    coming = every[begun[-1] :] if begun else every[-1:]
    return next((plan for plan in coming if unplayed(campaign, plan)), None)


def is_between_nights(campaign: CampaignView) -> bool:
    """Whether a night has been played and is over: ended, written up, or on an earlier day."""
    last = journal.last_night(campaign)
    return last is not None and (bool(last.recap_text) or last.key != tonight(campaign))


def whereabouts(campaign: CampaignView) -> str:
    """Where the party is, in the GM's words, or else by the map that it stands on."""
    state = campaign.play_state
    on_map = campaign.records(Kind.MAP).get(state.map) if state.map else None
    return state.whereabouts or (as_link(on_map.name) if on_map else "")


def open_threads(campaign: CampaignView) -> list[Note]:
    return [each for each in campaign.all(Note) if each.topic == "thread" and not each.closed]


def waiting_reminders(campaign: CampaignView) -> list[Reminder]:
    """The reminders that have not been ticked off, soonest first."""
    return sorted((each for each in campaign.all(Reminder) if not each.done), key=lambda r: r.due)
