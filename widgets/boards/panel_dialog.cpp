#include "boards/panel_dialog.h"

#include "boards/panel_content.h"
#include "kit/controls.h"
#include "kit/dialogs.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpressionValidator>
#include <QSlider>

namespace trainyard {
namespace {

class PanelForm : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(trainyard::PanelForm)

public:
    PanelForm(const api::BoardPanel& panel, const QString& problem) : m_form(new QFormLayout(this))
    {
        m_kind->addItems({tr("Lines"), tr("Scatter plot"), tr("Parallel coordinates"), tr("Note")});
        m_kind->setCurrentIndex(static_cast<int>(panel.kind));
        m_title->setText(qs(panel.title));
        m_values->setPlainText(qs(join(panel.values, "\n")));
        m_values->setFixedHeight(110);
        m_text->setPlainText(qs(panel.text));
        m_smoothing->setRange(0, 99);
        m_smoothing->setValue(qRound(100 * panel.smoothing));
        m_logarithmic->setChecked(panel.logarithmic);
        m_wide->setChecked(panel.wide);
        m_names->addItem(tr("Insert a metric or parameter"));
        m_names->setAccessibleName(m_names->currentText());
        for (auto* field : {m_values, m_text})
            field->setTabChangesFocus(true);
        m_form->setContentsMargins({});
        m_form->addRow(tr("Kind"), m_kind);
        m_form->addRow(tr("Title"), m_title);
        m_form->addRow(tr("Values"), m_values);
        m_form->addRow(QString(), m_names);
        m_form->addRow(QString(), m_help);
        m_form->addRow(tr("Text"), m_text);
        m_form->addRow(tr("Smoothing"), m_smoothing);
        m_form->addRow(QString(), m_logarithmic);
        m_form->addRow(QString(), m_wide);
        if (!problem.isEmpty())
            m_form->addRow(makeParagraph(problem, "error"));
        connect(m_kind, &QComboBox::currentIndexChanged, this, [this] { showFields(); });
        connect(m_names, &QComboBox::activated, this, [this](int index) { insertName(index); });
        showFields();
    }

    void offer(const api::ColumnChoices& choices)
    {
        constexpr std::size_t kMostOffered = 500;
        for (const auto& name :
             std::span(choices.metrics).first(std::min(kMostOffered, choices.metrics.size())))
            m_names->addItem(qs(nameInExpression(name)));
        for (const auto& name :
             std::span(choices.params).first(std::min(kMostOffered, choices.params.size())))
            m_names->addItem(qs("param:" + nameInExpression(name)));
    }

    api::BoardPanel panel() const
    {
        api::BoardPanel panel{
            .kind = kind(), .title = m_title->text().trimmed().toStdString(), .wide = m_wide->isChecked()};
        if (panel.kind == api::PanelKind::Note) {
            panel.text = m_text->toPlainText().toStdString();
            return panel;
        }
        for (const auto& line : split(m_values->toPlainText().toStdString(), '\n')) {
            if (!trimmed(line).empty())
                panel.values.emplace_back(trimmed(line));
        }
        panel.smoothing = panel.kind == api::PanelKind::Lines ? m_smoothing->value() / 100.0 : 0;
        panel.logarithmic = m_logarithmic->isChecked();
        return panel;
    }

    void focusContent() { (kind() == api::PanelKind::Note ? m_text : m_values)->setFocus(); }

private:
    api::PanelKind kind() const { return static_cast<api::PanelKind>(m_kind->currentIndex()); }

    void showFields()
    {
        using enum api::PanelKind;
        for (QWidget* field : std::initializer_list<QWidget*>{m_values, m_names, m_help, m_logarithmic})
            m_form->setRowVisible(field, kind() != Note);
        m_form->setRowVisible(m_text, kind() == Note);
        m_form->setRowVisible(m_smoothing, kind() == Lines);
        m_help->setText(kind() == Lines
                            ? tr("A curve on each line, such as val/loss - train/loss, or exp(loss).")
                        : kind() == Scatter ? tr("Two lines, x and y, such as param:lr and best:val_loss.")
                                            : tr("An axis on each line, such as param:lr or best:val_loss."));
    }

    void insertName(int index)
    {
        if (index == 0)
            return;
        // After a whole value it starts the next one, and after an operator it goes on.
        static const QRegularExpression whole(QStringLiteral("[\\w\")]$"));
        if (m_values->textCursor().atStart())
            m_values->moveCursor(QTextCursor::End);
        const QString before = m_values->toPlainText().left(m_values->textCursor().position());
        m_values->insertPlainText((before.contains(whole) && !before.endsWith('\n') ? "\n" : "") +
                                  m_names->itemText(index));
        m_names->setCurrentIndex(0);
        m_values->setFocus();
    }

    QFormLayout* m_form;
    ComboBox* m_kind = new ComboBox;
    QLineEdit* m_title = new QLineEdit;
    QPlainTextEdit* m_values = new QPlainTextEdit;
    ComboBox* m_names = new ComboBox;
    QLabel* m_help = makeParagraph({}, "help");
    QPlainTextEdit* m_text = new QPlainTextEdit;
    QSlider* m_smoothing = new QSlider(Qt::Horizontal);
    QCheckBox* m_logarithmic = new QCheckBox(tr("Log scale"));
    QCheckBox* m_wide = new QCheckBox(tr("Take a whole row"));
};

} // namespace

void editPanel(QWidget* parent, EngineLink& engine, const api::BoardPanel& panel, const QString& problem,
               const std::function<void(const api::BoardPanel&)>& accepted)
{
    auto* form = new PanelForm(panel, problem);
    engine.call(form, api::listRunColumns, {}, [form](const Result<api::ColumnChoices>& choices) {
        if (choices)
            form->offer(*choices);
    });
    openDialog(parent, QCoreApplication::translate("trainyard::PanelForm", "Panel"), form,
               [=] { accepted(form->panel()); });
    form->focusContent();
}

void askForBoardName(QWidget* parent, const QString& name, const QString& problem,
                     const std::function<void(const QString&)>& accepted)
{
    const QString label = QCoreApplication::translate("trainyard::PanelForm", "The board's name");
    auto* field = new QLineEdit(name);
    field->setAccessibleName(label);
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(QStringLiteral("[^/]*")), field));
    QLabel* cause = makeParagraph(problem, "error");
    QWidget* content = makeColumn({makeLabel(label), field, cause}, 0, Theme::kGap);
    cause->setVisible(!problem.isEmpty());
    openDialog(
        parent, QCoreApplication::translate("trainyard::PanelForm", "New board"), content,
        [=] { accepted(field->text().trimmed().isEmpty() ? name : field->text().trimmed()); },
        QCoreApplication::translate("trainyard::PanelForm", "Create"));
    field->selectAll();
    field->setFocus();
}

} // namespace trainyard
