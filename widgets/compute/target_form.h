#pragma once

#include "contract/targets.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QFormLayout>
#include <QLineEdit>

#include <map>

namespace trainyard {

// Adds a target or changes one. Its fields are those that the chosen kind declares.
class TargetForm : public QWidget {
    Q_OBJECT

public:
    explicit TargetForm(EngineLink& engine);
    // Without a target, it opens empty to add one.
    void edit(const std::optional<api::Target>& target);
    // The names that a new one cannot have.
    void setTaken(const QStringList& names) { m_taken = names; }

signals:
    void saved(const QString& name);

private:
    void showFields(const Json& settings);
    void save();

    EngineLink& m_engine;
    QStringList m_taken;
    QLineEdit* m_name = new QLineEdit;
    ComboBox* m_kind = new ComboBox;
    QFormLayout* m_form = new QFormLayout;
    std::map<std::string, QLineEdit*> m_fields;
    QLabel* m_error = makeParagraph({}, "error");
};

} // namespace trainyard
