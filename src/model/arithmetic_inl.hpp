// The arithmetic of a route, written once for numbers and for vectors: the semirings, a move's
// cost, and the step of dynamic programming that puts the two together.
//
// This text has no guard and no namespace, as vector code must be compiled once for each
// instruction set. semiring.hpp includes it for numbers, and vector_semiring.hpp for vectors.
// Both first define `add`, `multiply`, `larger`, `smaller`, `absolute` and
// `broadcast`. Below, T is a number, and V is that number or a vector of them.

/// The semirings follow OpenFst: `times` extends a total by a cost, and `plus` joins the totals of
/// two routes. `zero` is the total of no route, and `one` that of a route before its first cell.
/// In these two, `plus` is idempotent: it picks the better total, so a best route exists.
template <Goal G>
struct Idempotent {
  template <class T>
  static constexpr T zero() {
    return G == Goal::max ? -std::numeric_limits<T>::infinity()
                          : std::numeric_limits<T>::infinity();
  }
  template <class V>
  GRIDWALK_INLINE static V plus(V a, V b) {
    return G == Goal::max ? larger(a, b) : smaller(a, b);
  }
};

/// The tropical semiring.
template <Goal G>
struct BestSum : Idempotent<G> {
  static constexpr bool accumulates = true;  ///< See Semiring::accumulates.

  template <class T>
  static constexpr T one() {
    return 0;
  }
  template <class V>
  GRIDWALK_INLINE static V times(V total, V cost) {
    return add(total, cost);
  }
};

template <Goal G>
struct Bottleneck : Idempotent<G> {
  static constexpr bool accumulates = false;

  template <class T>
  static constexpr T one() {
    return G == Goal::max ? std::numeric_limits<T>::max() : std::numeric_limits<T>::lowest();
  }
  template <class V>
  GRIDWALK_INLINE static V times(V total, V cost) {
    return G == Goal::max ? smaller(total, cost) : larger(total, cost);
  }
};

/// A move costs `factor * (weight[0] * cell[0] + weight[1] * cell[1] + ...) * pace + penalty`, and
/// rounds in that order.
struct MoveCost {
  /// The part in brackets, over the `count` cells that the move pays for. A semiring that does not
  /// accumulate has no weights, and the rest of the formula does not apply to it.
  template <class S, class V, class Weight, class Value>
  GRIDWALK_INLINE static V of_cells(int count, const Weight& weight, const Value& value) {
    V sum = weighed<S>(weight(0), value(0));
    for (int i = 1; i < count; ++i) sum = S::times(sum, weighed<S>(weight(i), value(i)));
    return sum;
  }

  template <class V, class T>
  GRIDWALK_INLINE static V of(T factor, V cells, V pace, T penalty) {
    return add(multiply(multiply(broadcast<V>(factor), cells), pace), broadcast<V>(penalty));
  }

  /// On level ground.
  template <class V, class T>
  GRIDWALK_INLINE static V of(T factor, V cells, T penalty) {
    return add(multiply(broadcast<V>(factor), cells), broadcast<V>(penalty));
  }

 private:
  template <class S, class V, class T>
  GRIDWALK_INLINE static V weighed(T weight, V value) {
    return S::accumulates ? multiply(broadcast<V>(weight), value) : value;
  }
};

/// What a move costs under the metrics `msm` and `twe`, before its penalty. Under `msm`, the
/// diagonal step costs its cell.
struct EditCost {
  /// A step down, from x[i] - x[i - 1] and x[i] - y[j]: the distance from x[i] to the interval
  /// between the other two. To the right, they are y[j - 1] - y[j] and x[i] - y[j].
  template <class V>
  GRIDWALK_INLINE static V msm_straight(V change, V apart, V zero) {
    return absolute(smaller(larger(apart, smaller(change, zero)), larger(change, zero)));
  }

  /// From the distance between the two frames that it passes.
  template <class V>
  GRIDWALK_INLINE static V twe_straight(V change, V stiffness) {
    return add(change, stiffness);
  }

  /// From the cells at its two ends. `drift` is twice the stiffness, times |i - j|.
  template <class V>
  GRIDWALK_INLINE static V twe_diagonal(V entered, V left, V drift) {
    return add(add(entered, left), drift);
  }
};

/// What a kernel is compiled for. A cell's total is
/// `entered(plus(starting(...), by_move(...), by_move(...), ...), value)`.
template <class S, Pricing P>
struct Relaxation : S {
  static constexpr Pricing pricing = P;

  /// `value` is the cell's, or under Pricing::staged the move's own cost.
  template <class V, class Price>
  GRIDWALK_INLINE static V by_move(V total, const Price& price, V value) {
    if constexpr (P == Pricing::by_cell) return total;
    if constexpr (P == Pricing::staged) return S::times(total, value);
    return S::times(total, MoveCost::of(price.factor, value, price.penalty));
  }

  /// `mark` is `one` at a start, and `zero` elsewhere.
  template <class V>
  GRIDWALK_INLINE static V starting(V mark, V value) {
    return P == Pricing::by_cell ? mark : S::times(mark, value);
  }

  template <class V>
  GRIDWALK_INLINE static V entered(V best, V value) {
    return P == Pricing::by_cell ? S::times(best, value) : best;
  }

  /// The total by the three steps of time warping, from the totals that they leave: the diagonal
  /// step's, and the two straight steps'. `prices` are in the same order. The total that is ready
  /// last should come last.
  template <class V, class Prices>
  GRIDWALK_INLINE static V by_three_steps(V diagonal, V straight, V last, const Prices& prices,
                                          V value) {
    if constexpr (P == Pricing::symmetric) {
      // Rounding never swaps two sums that share an addend, so this has the bits of the line below.
      return S::plus(
          S::times(diagonal, multiply(broadcast<V>(prices[0].factor), value)),
          S::times(S::plus(straight, last), add(value, broadcast<V>(prices[1].penalty))));
    }
    return entered(
        S::plus(S::plus(by_move(diagonal, prices[0], value), by_move(straight, prices[1], value)),
                by_move(last, prices[2], value)),
        value);
  }
};

/// From a choice at run time to a policy. Free functions would clash between the namespaces.
struct Policies {
  /// Calls `visitor` with the policy. G is the kernel's own goal: it negates the values of a
  /// problem that has the other.
  template <Goal G, class Visitor>
  GRIDWALK_INLINE static auto visit_semiring(SemiringKind kind, const Visitor& visitor) {
    return kind == SemiringKind::bottleneck ? visitor(Bottleneck<G>{}) : visitor(BestSum<G>{});
  }

  /// Calls `visitor` with the Relaxation for a kernel that is compiled for Pricing::by_cell and, in
  /// floating lanes, for Pricing::by_move and the `Others`.
  template <class T, Goal G, Pricing... Others, class Visitor>
  GRIDWALK_INLINE static auto visit_relaxation(SemiringKind kind, Pricing pricing,
                                               const Visitor& visitor) {
    if constexpr (std::is_floating_point_v<T>) {
      if constexpr (((Others == Pricing::staged) || ...)) {
        if (pricing == Pricing::staged) {
          return visit_semiring<G>(
              kind, [&]<class S>(S) { return visitor(Relaxation<S, Pricing::staged>{}); });
        }
      }
      if constexpr (((Others == Pricing::symmetric) || ...)) {
        if (pricing == Pricing::symmetric)
          return visitor(Relaxation<BestSum<G>, Pricing::symmetric>{});
      }
      if (pricing != Pricing::by_cell) return visitor(Relaxation<BestSum<G>, Pricing::by_move>{});
    }
    return visit_semiring<G>(
        kind, [&]<class S>(S) { return visitor(Relaxation<S, Pricing::by_cell>{}); });
  }
};
