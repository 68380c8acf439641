from common.forms import Form, LineField, NotesField


class LabelForm(Form):
    name = LineField(label="Name")
    notes = NotesField(label="Notes", help_text="Anyone who can see the roster can read these.")


class RecruitForm(Form):
    name = LineField(label="Name", required=False, help_text="Leave it blank and the site will suggest one.")
