#pragma once

#include <memory>
#include <vector>

namespace sweepscope {

/// A list whose copies share their elements, and so cost nothing, until one of them is edited.
template <class T>
class SharedList {
public:
    const T* begin() const { return m_items ? m_items->data() : nullptr; }
    const T* end() const { return begin() + size(); }
    std::size_t size() const { return m_items ? m_items->size() : 0; }
    bool empty() const { return size() == 0; }
    const T& operator[](std::size_t index) const { return m_items->at(index); }

    std::vector<T>& edit()
    {
        if (m_items.use_count() != 1) {
            m_items = std::make_shared<std::vector<T>>(begin(), end());
        }
        return *m_items;
    }

private:
    std::shared_ptr<std::vector<T>> m_items;
};

} // namespace sweepscope
