#pragma once

#include "core/model/failure.h"

#include <QComboBox>

namespace sweepscope {

/// Chooses how much error text a report or snapshot holds.
class ErrorTextBox : public QComboBox {
public:
    explicit ErrorTextBox(ErrorText chosen)
    {
        addItems({"Status and kind only", "Status, kind and start-up logs", "All; it may quote prompts"});
        setCurrentIndex(static_cast<int>(chosen));
    }

    ErrorText chosen() const { return static_cast<ErrorText>(currentIndex()); }
};

} // namespace sweepscope
