#include "ui/dialogs/price_dialog.h"

#include "ui/qt_text.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSettings>
#include <QWidget>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr auto pricesKey = "prices";

} // namespace

Prices storedPrices(const QSettings& settings)
{
    Prices prices;
    for (const QString& text : settings.value(pricesKey).toStringList()) {
        [[maybe_unused]] const auto known = prices.add(text.toStdString());
    }
    return prices;
}

PriceDialog::PriceDialog(Workspace& workspace, QSettings& settings, QWidget* parent)
    : FormDialog("Prices", "Dollars for one GPU-hour. An empty field takes the listed price.", "Apply", parent),
      m_workspace(workspace),
      m_settings(settings),
      m_basis(new QComboBox)
{
    const Prices& prices = workspace.request().prices;
    m_basis->addItems({"Owned", "Rented"});
    m_basis->setCurrentIndex(prices.isRented ? 1 : 0);
    addField("&Listed prices", m_basis);

    std::set<Symbol> hardware;
    for (const Point& point : workspace.dataset()->points) {
        hardware.insert(point.label(Label::Hardware));
    }
    hardware.erase(Symbol());
    for (const Symbol each : hardware) {
        const auto own = prices.own.find(each.text());
        QLineEdit* field = m_fields[each.text()] =
            new QLineEdit(own == prices.own.end() ? "" : plain(exact(own->second)));
        addField(plain(displayText(Label::Hardware, each.text())).replace("&", "&&"), field);
    }
    connect(m_basis, &QComboBox::currentIndexChanged, this, &PriceDialog::showListedPrices);
    showListedPrices();
}

void PriceDialog::showListedPrices()
{
    for (const auto& [name, field] : m_fields) {
        const HardwareEntry* entry = m_workspace.dataset()->hardware.find(name);
        const auto listed = m_basis->currentIndex() == 1 ? &HardwareEntry::rent : &HardwareEntry::ownership;
        const std::optional<Cited> price = entry ? entry->*listed : std::nullopt;
        field->setPlaceholderText(price ? plain(withDecimals(price->value, 2)) : "no price");
    }
}

Outcome<void> PriceDialog::apply()
{
    Prices prices = m_workspace.request().prices;
    prices.isRented = m_basis->currentIndex() == 1;
    for (const auto& [name, field] : m_fields) {
        prices.own.erase(name);
        const std::string typed = field->text().trimmed().toStdString();
        if (!typed.empty() && !prices.add(join({name, typed}, "="))) {
            return failure("The price of " + displayText(Label::Hardware, name) +
                           " should be a number above 0, such as 2.10");
        }
    }
    QStringList texts;
    std::ranges::transform(prices.texts(), std::back_inserter(texts), &QString::fromStdString);
    m_settings.setValue(pricesKey, texts);
    m_workspace.editSources([&prices](LoadRequest& request) { request.prices = prices; });
    return {};
}

} // namespace sweepscope
