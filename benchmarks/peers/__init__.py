"""Other single-tree learners, at their defaults unless named otherwise, behind one interface.

(outcome,) = PEERS["J48"].run(frame, labels, [(training_rows, test_rows)])
"""

from functools import partial

from benchmarks.peers import hs_tree, r, scikit_learn, weka, ydf_cart
from benchmarks.peers.interface import Outcome, Peer, Split

__all__ = ["PEERS", "REGRESSION_PEERS", "Outcome", "Peer", "Split"]

PEERS = {
    "scikit-learn, one-hot": Peer(partial(scikit_learn.run, one_hot=True), scikit_learn.version),
    "scikit-learn, codes": Peer(partial(scikit_learn.run, one_hot=False), scikit_learn.version),
    "HSTree": Peer(hs_tree.run, hs_tree.version),
    "J48": Peer(partial(weka.run, classifier="J48"), weka.version),
    "C5.0": Peer(r.run_c50, partial(r.version, "C50")),
    "rpart": Peer(partial(r.run_rpart, recipe="rpart"), partial(r.version, "rpart")),
    "rpart, pruned": Peer(partial(r.run_rpart, recipe="pruned_rpart"), partial(r.version, "rpart")),
    "YDF CART": Peer(ydf_cart.run, ydf_cart.version),
}

REGRESSION_PEERS = {
    "scikit-learn, tuned": Peer(scikit_learn.run_tuned, scikit_learn.version),
    **{name: PEERS[name] for name in ("HSTree", "rpart", "rpart, pruned")},
}
