from madis.proxy import forwarded_address


def test_the_client_is_the_one_that_the_proxy_names_and_not_one_that_it_claims_to_be(rf):
    address = forwarded_address(lambda request: request.META["REMOTE_ADDR"])
    assert address(rf.get("/", headers={"X-Forwarded-For": "192.0.2.1, 198.51.100.7"})) == "198.51.100.7"
    assert address(rf.get("/")) == "127.0.0.1"
