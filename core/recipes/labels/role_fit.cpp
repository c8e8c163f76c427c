#include "core/recipes/labels/role_fit.h"

#include "core/support/lists.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

class RoleFit {
public:
    RoleFit(const RoleLabel& label, const Worker& worker, const Recipe& recipe, std::vector<Misfit>& misfits)
        : m_label(label), m_worker(worker), m_recipe(recipe), m_misfits(misfits)
    {
    }

    void check()
    {
        const int ranks = m_worker.replicas;
        // One worker for each data-parallel rank.
        const bool countsRanks = ranks > 1 && m_worker.tp && m_label.tp.value == m_worker.tp->value &&
                                 m_label.workers.value == times(m_worker.instances, ranks);
        if (m_worker.instances && m_label.workers.value != m_worker.instances->value && !countsRanks) {
            add("num-worker", m_label.workers, *m_worker.instances, true);
        }
        // SGLang's context-parallel ranks lie within its TP group.
        const bool countsContext =
            m_recipe.engine == Engine::Sglang && times(m_label.tp, m_label.pcp.value) == times(m_worker.tp, 1);
        if (m_worker.tp && m_worker.dp && !countsContext && m_label.tp.value != m_worker.tp->value &&
            m_label.tp.value != times(m_worker.tp, ranks)) {
            add("tp", m_label.tp, {times(m_worker.tp, ranks), ranks > 1 ? m_worker.dp->at : m_worker.tp->at}, true);
        }
        if (m_worker.pp && m_label.pp.value != m_worker.pp->value && !m_label.pp.at.isDefault()) {
            add("pp", m_label.pp, *m_worker.pp, true);
        }
        checkExperts();
        checkAttention();
    }

private:
    static int times(const std::optional<Count>& count, int factor)
    {
        constexpr int largest = 1 << 15;
        return count ? std::min(count->value, largest) * std::min(factor, largest) : 0;
    }

    void checkExperts()
    {
        if (!m_worker.ep || m_label.ep.value == m_worker.ep->value) {
            return;
        }
        if (m_worker.epFollowsTp && (!m_worker.tp || m_label.ep.value == m_worker.tp->value)) {
            return;
        }
        add("ep", m_label.ep, *m_worker.ep, false);
    }

    void checkAttention()
    {
        if (!m_worker.dpAttention || m_label.dpAttention.value == m_worker.dpAttention->value) {
            return;
        }
        // With one GPU there is nothing to divide, so the switch makes no difference.
        if (m_worker.tp && times(m_worker.tp, m_worker.replicas) == 1) {
            return;
        }
        const bool isOn = m_worker.dpAttention->value != 0;
        m_misfits.push_back({Subject::Topology,
                             &m_recipe,
                             fmt::format("{}dp-attn is labelled {} but is {}", prefix(), !isOn, isOn),
                             {m_label.dpAttention.at, m_worker.dpAttention->at}});
    }

    std::string prefix() const
    {
        return m_label.role == EngineRole::Aggregated ? "" : fmt::format("{} ", name(m_label.role));
    }

    void add(std::string_view what, const Count& label, const Count& actual, bool countsGpus)
    {
        m_misfits.push_back({Subject::Topology,
                             &m_recipe,
                             fmt::format("{}{} is labelled {} but is {}", prefix(), what, label.value, actual.value),
                             {label.at, actual.at},
                             Severity::Error,
                             countsGpus});
    }

    const RoleLabel& m_label;
    const Worker& m_worker;
    const Recipe& m_recipe;
    std::vector<Misfit>& m_misfits;
};

} // namespace

std::vector<Misfit> roleMisfitsOf(const Arm& arm, const Recipe& recipe)
{
    std::vector<Misfit> misfits;
    for (const RoleLabel& label : arm.labels) {
        if (const Worker* worker = recipe.worker(label.role)) {
            RoleFit(label, *worker, recipe, misfits).check();
        }
    }
    return misfits;
}

} // namespace sweepscope
