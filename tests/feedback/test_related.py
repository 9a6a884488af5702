import random

import pytest

from core import limits
from core.errors import Refused, TooLarge
from feedback import mmm
from feedback.models import Affinity, PhotoVote
from feedback.selectors import own_photo_votes, related_photos
from feedback.services import flag_items, rebuild_affinities, vote_on_photos
from media.models import Item
from media.selectors import search
from tests.factories import make_incident, make_item, make_user
from tests.feedback.pictures import a_picture


def matrix():
    return set(Affinity.objects.values_list("first", "second", "positive", "negative"))


@pytest.fixture
def photos(incident):
    return [a_picture(incident, degrees) for degrees in (0, 10, 20, 30, 40)]


@pytest.fixture
def user(incident):
    return make_user(incident)


def test_one_like_three_dislikes_and_no_vote_give_the_worked_row():
    row = mmm.transition_row([mmm.affinity(0.5, *votes) for votes in [(1, 0), (0, 3), (0, 0)]])
    assert row == pytest.approx([0.488, 0.146, 0.366], abs=0.001)


def test_photos_liked_together_attract_and_those_disliked_together_do_not():
    positive, negative = mmm.count_pairs([(1, {2: 1, 3: 1, 4: -1, 5: -1}), (2, {3: 1})])
    assert (positive[1, 2], positive[2, 3], positive[3, 2], positive[1, 4]) == (1, 2, 2, 0)
    assert set(negative) == {(1, 4), (4, 1), (1, 5), (5, 1)}


@pytest.mark.parametrize("most_compared", [1000, 1], ids=["compared", "by the index"])
def test_before_any_vote_related_photos_are_the_most_alike(incident, photos, user, monkeypatch, most_compared):
    monkeypatch.setattr(search, "MOST_COMPARED", most_compared)
    a_picture(make_incident(), 1)
    for degrees in range(50, 60):
        a_picture(incident, degrees)
    a_picture(incident, 1, duplicate_of=photos[0])
    a_picture(incident, 11, duplicate_of=photos[1])
    flag_items(user, incident, [photos[2]])
    related = related_photos(photos[0], 2)
    assert related == [photos[1], photos[3]]
    assert sum(photo.probability for photo in related) == pytest.approx(1)


def test_votes_move_photos_for_everyone_and_withdrawing_moves_them_back(photos, user):
    anchor, first, second, _, last = photos
    vote_on_photos(user, anchor, [last], 1)
    vote_on_photos(user, anchor, [first], -1)
    assert related_photos(anchor, 2) == [last, second]
    assert related_photos(last, 1) == [anchor]
    vote_on_photos(user, anchor, [first, last], 0)
    assert related_photos(anchor) == photos[1:]
    assert not matrix()


def test_a_rebuild_gives_the_matrix_that_any_run_of_votes_left(incident, photos):
    draw, users = random.Random(5), [make_user(incident) for _ in range(3)]
    for _ in range(60):
        anchor, *others = draw.sample(photos, draw.randint(2, 4))
        vote_on_photos(draw.choice(users), anchor, others, draw.choice([1, 1, -1, 0]))
    kept = matrix()
    Affinity.objects.update(positive=99)
    rebuild_affinities(incident)
    assert matrix() == kept
    assert len(kept) > 10


def test_votes_follow_a_picture_to_its_better_copy_and_stay_one(incident, photos, user):
    anchor, liked = photos[0], photos[-1]
    vote_on_photos(user, anchor, [liked], 1)
    better_anchor, better_liked = a_picture(incident, 0), a_picture(incident, 40)
    Item.objects.filter(pk=anchor.pk).update(duplicate_of=better_anchor)
    Item.objects.filter(pk=liked.pk).update(duplicate_of=better_liked)
    assert related_photos(better_anchor, 1) == [better_liked]
    assert own_photo_votes(user, better_anchor, [better_liked]) == {better_liked.pk: 1}
    vote_on_photos(user, better_anchor, [better_liked], -1)
    assert PhotoVote.objects.get().value == -1


def test_only_two_different_pictures_of_one_incident_are_a_pair(incident, photos, user):
    copy = a_picture(incident, duplicate_of=photos[0])
    for other in (photos[0], copy, make_item(incident, kind="message"), a_picture(make_incident())):
        with pytest.raises(Refused):
            vote_on_photos(user, photos[0], [photos[1], other], 1)
    assert not PhotoVote.objects.exists()


def test_likes_for_one_photo_are_limited(photos, user, monkeypatch):
    monkeypatch.setattr(limits, "LIKES_FOR_A_PHOTO", 2)
    with pytest.raises(TooLarge, match="at most 2"):
        vote_on_photos(user, photos[0], photos[1:], 1)
