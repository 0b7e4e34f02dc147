from streamlit.testing.v1 import AppTest


def test_an_unexpected_error_shows_no_details_but_bad_input_does():
    def script():
        from core.errors import InputError
        from pages.common.failures import explain

        assert explain(KeyError("private detail"))
        assert explain(InputError("Choose another file"))

    app = AppTest.from_function(script, default_timeout=60).run()
    assert not app.exception
    assert "Something went wrong" in app.error[0].value
    assert "private" not in app.error[0].value
    assert app.warning[0].value == "Choose another file"
