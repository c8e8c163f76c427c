#pragma once

namespace sweepscope {

/// Makes one visitor of a lambda for each case.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace sweepscope
